import { Badge } from '@mantine/core';
import { useState } from 'react';
import { Counting } from '../definitions/Counting';
import { useCountingOn } from '../definitions/counts';
import { BulkRepair } from '../repair/BulkRepair';
import { api } from '../shell/http';
import { useFormat } from '../ui/format';
import { useCommon } from '../ui/messages';
import { Page } from '../ui/Page';
import { PagedTable, type Slice } from '../ui/PagedTable';
import { Panel } from '../ui/Panel';
import { Empty } from '../ui/states';
import { useUrlState } from '../ui/useUrlState';
import { useInstanceColumns } from './columns';
import { Filters } from './Filters';
import type { Summary } from './instance';
import { instanceHref, noFilter } from './links';
import { useMessages } from './messages';

/** The server pages no further. */
const mostListed = 100_000;

interface Found {
  complete: boolean;
  total: number;
  totalIsExact: boolean;
  instances: Summary[];
}

export function InstancesPage() {
  const messages = useMessages();
  const common = useCommon();
  const [filter, setFilter] = useUrlState(noFilter);
  const format = useFormat();
  const [latest, setLatest] = useState<Found>();
  useCountingOn(['instances'], latest);
  // A variable counts once it has both its name and its value.
  const query =
    filter.variableName && filter.variableValue ? filter : { ...filter, variableName: '', variableValue: '' };

  async function load(slice: Slice, signal?: AbortSignal) {
    const found = await api.get<Found>('/api/v1/instances', { ...query, ...slice }, signal);
    setLatest(found);
    return {
      data: found.instances,
      total: Math.min(found.total, mostListed),
      more: !found.totalIsExact || found.total > mostListed,
    };
  }

  return (
    <Page
      title={messages.title}
      badge={
        <>
          {latest?.totalIsExact && <Badge color="gray">{format.number(latest.total)}</Badge>}
          <Counting answer={latest} />
        </>
      }
      actions={<BulkRepair filter={query} />}
    >
      <Panel flush actions={<Filters filter={filter} onChange={setFilter} />}>
        <PagedTable
          label={messages.title}
          queryKey={['instances', query]}
          load={load}
          columns={useInstanceColumns()}
          rowKey={({ id }) => id}
          href={({ id }) => instanceHref(id)}
          csv="instances.csv"
          empty={
            Object.values(query).some(Boolean) ? (
              <Empty title={common.noMatch} hint={query.search && messages.noMatchHint} />
            ) : (
              <Empty title={messages.none} hint={messages.noneHint} />
            )
          }
        />
      </Panel>
    </Page>
  );
}
