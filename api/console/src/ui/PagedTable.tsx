import { Button, Group, Pagination, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { IconDownload } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { Paged } from '../shell/http';
import { toCsv } from './csv';
import { type Column, DataTable, type DataTableProps, type Sorting } from './DataTable';
import { useFormat } from './format';
import { Loaded } from './Loaded';
import { useCommon } from './messages';
import { saveFile } from './saveFile';
import { useAction } from './useAction';
import { useUrlState } from './useUrlState';

const exportBatch = 1000;
const mostExported = 50_000;

/** Flowable's paging parameters. */
export type Slice = { start: number; size: number; sort?: string; order?: string };

/** `more` says that the server stopped counting at `total`. */
type Load<Row> = (slice: Slice, signal?: AbortSignal) => Promise<Paged<Row> & { more?: boolean }>;

interface Props<Row> extends Omit<DataTableProps<Row>, 'rows' | 'sorting'> {
  /** Everything that `load` depends on. */
  queryKey: unknown[];
  load: Load<Row>;
  defaultSorting?: Sorting;
  pageSize?: number;
  /** Offers an export under this file name, of the columns that have a `value`. */
  csv?: string;
}

function ExportButton<Row>({ name, columns, load }: { name: string; columns: Column<Row>[]; load: Load<Row> }) {
  const common = useCommon();
  const format = useFormat();
  const action = useAction(async () => {
    const rows: Row[] = [];
    for (let isWhole = false; !isWhole && rows.length < mostExported;) {
      const { data, total, more } = await load({ start: rows.length, size: exportBatch });
      rows.push(...data);
      isWhole = data.length === 0 || (rows.length >= total && !more);
    }
    const plain = columns.filter((column) => column.value);
    saveFile(
      name,
      toCsv([plain.map(({ title }) => title), ...rows.map((row) => plain.map(({ value }) => value?.(row)))]),
    );
    if (rows.length >= mostExported)
      notifications.show({ color: 'yellow', message: common.exportCut(format.number(rows.length)), autoClose: false });
  });
  return (
    <Button
      variant="subtle"
      color="gray"
      size="compact-sm"
      fw={500}
      leftSection={<IconDownload size={15} />}
      loading={action.isPending}
      onClick={() => action.mutate()}
    >
      {common.exportCsv}
    </Button>
  );
}

/**
 * A live list with `page`, `sort` and `order` in the URL. It belongs in a flush Panel.
 *
 *     <PagedTable queryKey={['jobs', filter]} load={(slice, signal) => api.get(url, { ...filter, ...slice }, signal)} … />
 */
export function PagedTable<Row>({ queryKey, load, defaultSorting, pageSize = 25, csv, ...table }: Props<Row>) {
  const common = useCommon();
  const format = useFormat();
  const [state, setState] = useUrlState({ page: '1', sort: '', order: '', ...defaultSorting });
  const page = Math.max(1, parseInt(state.page) || 1);
  const start = (page - 1) * pageSize;
  const sorting = state.sort ? { sort: state.sort, order: state.order } : {};
  const loadSorted: Load<Row> = (slice, signal) => load({ ...slice, ...sorting }, signal);
  const query = useQuery({
    queryKey: [...queryKey, start, pageSize, sorting],
    queryFn: ({ signal }) => loadSorted({ start, size: pageSize }, signal),
    placeholderData: keepPreviousData,
  });

  const pageCount = Math.max(1, Math.ceil((query.data?.total ?? 0) / pageSize));
  const isPastTheEnd = query.isSuccess && !query.isPlaceholderData && page > pageCount;
  useEffect(() => {
    if (isPastTheEnd) setState({ page: String(pageCount) }, { replace: true });
  });

  return (
    <Loaded query={query}>
      {({ data, total, more }) => (
        <>
          <DataTable
            {...table}
            columns={table.columns.filter(({ onlyExported }) => !onlyExported)}
            rows={data}
            sorting={{ ...state, onChange: setState }}
          />
          {data.length > 0 && (
            <Group px="md" py={8} gap="sm" mih={44} style={{ borderTop: '1px solid var(--sluice-border)' }}>
              <Text c="dimmed" mr="auto">
                {common.range(
                  format.number(start + 1),
                  format.number(start + data.length),
                  format.number(total) + (more ? '+' : ''),
                )}
              </Text>
              {csv && <ExportButton name={csv} columns={table.columns} load={loadSorted} />}
              <Pagination
                size="sm"
                hideWithOnePage
                total={pageCount}
                value={page}
                onChange={(next) => setState({ page: String(next) })}
                getControlProps={(control) => ({ 'aria-label': common.pages[control] })}
              />
            </Group>
          )}
        </>
      )}
    </Loaded>
  );
}
