import { Checkbox, Table, UnstyledButton } from '@mantine/core';
import { IconArrowDown, IconArrowsSort, IconArrowUp } from '@tabler/icons-react';
import type { MouseEvent, ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import type { Cell } from './csv';
import classes from './DataTable.module.css';
import { useCommon } from './messages';
import { Empty } from './states';

export interface Column<Row> {
  title: string;
  /** The plain value: what is exported, and what is shown unless there is `render`. */
  value?: (row: Row) => Cell;
  render?: (row: Row) => ReactNode;
  /** The server's sort key. */
  sort?: string;
  align?: 'right';
  width?: number | string;
  /** Left out on screens that are narrower than this. */
  visibleFrom?: 'sm' | 'md' | 'lg';
  /** Not shown by a PagedTable, but in its export. */
  onlyExported?: boolean;
}

export interface Sorting {
  sort: string;
  /** `asc` or `desc`. */
  order: string;
}

export interface DataTableProps<Row> {
  /** The table's name for a screen reader. */
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  rowKey: (row: Row) => string;
  /** Where a click on the row leads. For the keyboard, one cell must hold the same link. */
  href?: (row: Row) => string;
  selection?: { keys: string[]; onChange: (keys: string[]) => void };
  sorting?: Sorting & { onChange: (sorting: Sorting) => void };
  empty?: ReactNode;
}

function Heading<Row>({ column, sorting }: { column: Column<Row> } & Pick<DataTableProps<Row>, 'sorting'>) {
  const { title, sort, align, width, visibleFrom } = column;
  const cell = { ta: align, w: width, visibleFrom };
  if (!sorting || !sort) return <Table.Th {...cell}>{title}</Table.Th>;
  const direction = sorting.sort !== sort ? 'none' : sorting.order === 'asc' ? 'ascending' : 'descending';
  const Arrow = { none: IconArrowsSort, ascending: IconArrowUp, descending: IconArrowDown }[direction];
  const order = direction === 'ascending' ? 'desc' : 'asc';
  return (
    <Table.Th {...cell} aria-sort={direction}>
      <UnstyledButton className={classes.sort} onClick={() => sorting.onChange({ sort, order })}>
        {title}
        <Arrow size={13} />
      </UnstyledButton>
    </Table.Th>
  );
}

/** The checkbox for one row or for several. */
function Selector({
  label,
  keys,
  selection,
}: { label: string; keys: string[] } & Required<Pick<DataTableProps<never>, 'selection'>>) {
  const others = selection.keys.filter((key) => !keys.includes(key));
  const count = selection.keys.length - others.length;
  const isAll = count === keys.length;
  return (
    <Checkbox
      size="xs"
      aria-label={label}
      checked={isAll}
      indeterminate={count > 0 && !isAll}
      onChange={() => selection.onChange(isAll ? others : [...others, ...keys])}
    />
  );
}

/** A click is not for the row if it is on a control, in a dialog that the row opened, or ends a selection of text. */
function follow(event: MouseEvent, href: string) {
  const target = event.target as Element;
  const isForRow = event.currentTarget.contains(target) && !target.closest('a, button, input, label');
  if (isForRow && !getSelection()?.toString()) navigate(href);
}

export function DataTable<Row>({ label, columns, rows, rowKey, href, selection, sorting, empty }: DataTableProps<Row>) {
  const common = useCommon();
  if (rows.length === 0) return empty ?? <Empty />;
  return (
    <div className={classes.scroller} role="group" aria-label={label} tabIndex={0}>
      <Table aria-label={label} highlightOnHover className={classes.table}>
        <Table.Thead>
          <Table.Tr>
            {selection && (
              <Table.Th w={32} pr={0}>
                <Selector label={common.selectAll} keys={rows.map(rowKey)} selection={selection} />
              </Table.Th>
            )}
            {columns.map((column) => (
              <Heading key={column.title} column={column} sorting={sorting} />
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row) => (
            <Table.Tr
              key={rowKey(row)}
              className={href && classes.link}
              onClick={href && ((event) => follow(event, href(row)))}
            >
              {selection && (
                <Table.Td pr={0}>
                  <Selector label={common.selectRow} keys={[rowKey(row)]} selection={selection} />
                </Table.Td>
              )}
              {columns.map(({ title, render, value, align, visibleFrom }) => (
                <Table.Td key={title} ta={align} visibleFrom={visibleFrom}>
                  {render ? render(row) : value?.(row)?.toString()}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </div>
  );
}
