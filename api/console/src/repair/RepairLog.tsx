import { Anchor, Text } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import { Link } from 'wouter';
import { api, type Paged, type Params } from '../shell/http';
import type { Column } from '../ui/DataTable';
import { useCommon } from '../ui/messages';
import { PagedTable } from '../ui/PagedTable';
import { Empty } from '../ui/states';
import { Time } from '../ui/Time';
import type { LogEntry } from './api';
import { bulkHref } from './BulkDialogs';
import { Aside, InstanceLink, nodeNameOf, processNameOf } from './cells';
import { Changes, changesAsText } from './Changes';
import { useMessages } from './messages';

function useColumns(showsInstance: boolean): Column<LogEntry>[] {
  const t = useMessages();
  return [
    {
      title: t.when,
      value: ({ time }) => time,
      render: ({ time, operator }) => (
        <>
          <Time value={time} />
          <Aside>{operator}</Aside>
        </>
      ),
    },
    { title: t.who, value: ({ operator }) => operator, onlyExported: true },
    {
      title: t.what,
      value: ({ action }) => t.actions[action],
      render: (entry) => (
        <>
          <Text fw={500} style={{ whiteSpace: 'nowrap' }}>
            {t.actions[entry.action]}
            {entry.bulkId && (
              <Anchor component={Link} href={bulkHref(entry.bulkId)} size="xs" fw={400} ml={6} underline="always">
                {t.inBulk}
              </Anchor>
            )}
          </Text>
          <Aside>{nodeNameOf(entry)}</Aside>
        </>
      ),
    },
    { title: t.activity, value: nodeNameOf, onlyExported: true },
    { title: t.process, value: processNameOf, onlyExported: true },
    {
      title: t.instance,
      value: ({ businessKey }) => businessKey,
      render: (entry) => (
        <>
          <InstanceLink {...entry} />
          <Aside>{processNameOf(entry)}</Aside>
        </>
      ),
      onlyExported: !showsInstance,
    },
    { title: t.instanceId, value: ({ processInstanceId }) => processInstanceId, onlyExported: true },
    { title: t.why, value: ({ reason }) => reason, width: '22%' },
    {
      title: t.changes,
      value: ({ changes }) => changesAsText(t, changes),
      render: ({ changes }) => <Changes changes={changes} />,
      width: '36%',
    },
  ];
}

/** The repairs of one instance, or those that match a filter. It belongs in a flush Panel. */
export function RepairLog({ instanceId, filter }: { instanceId?: string; filter?: Params }) {
  const t = useMessages();
  const common = useCommon();
  const query = { ...filter, processInstanceId: instanceId };
  return (
    <PagedTable
      label={t.tabs.log}
      queryKey={['repairs', query]}
      load={(slice, signal) => api.get<Paged<LogEntry>>('/api/v1/repairs', { ...query, ...slice }, signal)}
      columns={useColumns(!instanceId)}
      rowKey={({ id }) => id}
      csv="repairs.csv"
      empty={
        <Empty icon={IconHistory} title={Object.values(filter ?? {}).some(Boolean) ? common.noMatch : t.noRepairs} />
      }
    />
  );
}
