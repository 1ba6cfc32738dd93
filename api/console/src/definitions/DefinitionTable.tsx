import { Anchor, Badge, Button, Group, Text } from '@mantine/core';
import { IconSitemap } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { definitionHref } from '../instances/links';
import { type Column, DataTable } from '../ui/DataTable';
import { useFormat } from '../ui/format';
import { useCommon } from '../ui/messages';
import { Panel } from '../ui/Panel';
import { SearchInput } from '../ui/SearchInput';
import { Empty } from '../ui/states';
import { StatusBadge } from '../ui/StatusBadge';
import { useUrlState } from '../ui/useUrlState';
import { useCountColumns } from './countColumns';
import { nameOf, type Version } from './counts';
import { useMessages } from './messages';

const batch = 50;

interface Props {
  title?: string;
  definitions: Version[];
  /** Columns between the name and the counts. */
  details?: Column<Version>[];
  /** What to do if there is no definition at all. */
  children?: ReactNode;
}

function Name({ definition }: { definition: Version }) {
  return (
    <Group gap="2px 8px">
      <Anchor component={Link} href={definitionHref(definition.id)} fw={600} c="inherit">
        {nameOf(definition)}
      </Anchor>
      {definition.name && <Text c="dimmed">{definition.key}</Text>}
      {definition.tenantId && <Badge color="gray">{definition.tenantId}</Badge>}
      {definition.suspended && <StatusBadge status="SUSPENDED" />}
    </Group>
  );
}

/** The newest version of each definition, with the counts of all its versions. */
export function DefinitionTable({ title, definitions, details = [], children }: Props) {
  const messages = useMessages();
  const common = useCommon();
  const format = useFormat();
  const [{ filter }, setState] = useUrlState({ filter: '' });
  const [shown, setShown] = useState(batch);
  const hasTenants = definitions.some(({ tenantId }) => tenantId);
  const counts = useCountColumns(({ key, tenantId }) => ({
    processDefinitionKey: key,
    tenantId: hasTenants ? tenantId : undefined,
  }));
  const rows = definitions.filter(({ name, key }) =>
    `${name ?? ''} ${key}`.toLowerCase().includes(filter.toLowerCase()),
  );
  const search = (
    <SearchInput
      label={messages.filter}
      value={filter}
      onChange={(text) => setState({ filter: text }, { replace: true })}
    />
  );

  return (
    <Panel flush title={title} actions={definitions.length > 0 ? search : undefined}>
      <DataTable
        label={messages.title}
        columns={[{ title: messages.definition, render: (row) => <Name definition={row} /> }, ...details, ...counts]}
        rows={rows.slice(0, shown)}
        rowKey={({ id }) => id}
        href={({ id }) => definitionHref(id)}
        empty={
          definitions.length > 0 ? (
            <Empty title={common.noMatch} />
          ) : (
            <Empty icon={IconSitemap} title={messages.none} hint={messages.noneHint}>
              {children}
            </Empty>
          )
        }
      />
      {rows.length > shown && (
        <Button variant="subtle" fullWidth radius={0} onClick={() => setShown(shown + batch)}>
          {messages.showMore(format.number(Math.min(batch, rows.length - shown)))}
        </Button>
      )}
    </Panel>
  );
}
