import { Button, SimpleGrid, Stack, Text } from '@mantine/core';
import { Link } from 'wouter';
import { api, type Paged, path, withParams } from '../shell/http';
import { useApi } from '../shell/queries';
import { Facts } from '../ui/Facts';
import { useFormat } from '../ui/format';
import { Loaded } from '../ui/Loaded';
import { Page } from '../ui/Page';
import { PagedTable } from '../ui/PagedTable';
import { Panel } from '../ui/Panel';
import { Time } from '../ui/Time';
import { useAction } from '../ui/useAction';
import { type Bulk, bulksUrl } from './api';
import { BulkProgress, BulkStatus } from './BulkProgress';
import { InstanceLink } from './cells';
import { useMessages } from './messages';

interface Failure {
  number: number;
  processInstanceId: string | null;
  error: string;
}

function Counts({ bulk }: { bulk: Bulk }) {
  const t = useMessages();
  const format = useFormat();
  return (
    <SimpleGrid cols={3} maw={560}>
      {(['repaired', 'failed', bulk.skipped > 0 ? 'skipped' : 'pending'] as const).map((count) => (
        <div key={count} role="group" aria-label={t.counts[count]}>
          <Text c="dimmed">{t.counts[count]}</Text>
          <Text fz={26} fw={600} c={count === 'failed' && bulk.failed > 0 ? 'red' : undefined}>
            {format.number(bulk[count])}
          </Text>
        </div>
      ))}
    </SimpleGrid>
  );
}

function Failures({ url }: { url: string }) {
  const t = useMessages();
  return (
    <Panel flush title={t.counts.failed}>
      <PagedTable<Failure>
        label={t.counts.failed}
        queryKey={[url]}
        load={(slice, signal) => api.get<Paged<Failure>>(url, slice, signal)}
        columns={[
          {
            title: t.instance,
            width: 310,
            value: (row) => row.processInstanceId,
            render: (row) => <InstanceLink {...row} />,
          },
          { title: t.error, value: ({ error }) => error },
        ]}
        rowKey={({ number }) => String(number)}
        csv="not-repaired.csv"
      />
    </Panel>
  );
}

export function BulkPage({ id }: { id: string }) {
  const t = useMessages();
  const format = useFormat();
  const url = bulksUrl + path`/${id}`;
  const query = useApi<Bulk>(url);
  const stop = useAction(() => api.post(`${url}/stop`));
  const actions = (
    <>
      {query.data?.status === 'RUNNING' && (
        <Button variant="default" loading={stop.isPending} onClick={() => stop.mutate()}>
          {t.stop}
        </Button>
      )}
      <Button variant="default" component={Link} href={withParams('/repair/log', { bulkId: id })}>
        {t.showLog}
      </Button>
    </>
  );
  return (
    <Page
      title={query.data ? t.bulkOf(t.actions[query.data.action], query.data.total) : t.bulk}
      parents={[
        { label: t.title, href: '/repair' },
        { label: t.tabs.bulks, href: '/repair/bulk' },
      ]}
      badge={query.data && <BulkStatus bulk={query.data} />}
      actions={query.data && actions}
    >
      <Loaded query={query}>
        {(bulk) => (
          <>
            <Panel>
              <Stack>
                <Counts bulk={bulk} />
                <BulkProgress bulk={bulk} size="lg" />
                <Facts
                  facts={[
                    [t.why, bulk.reason],
                    [t.who, bulk.operator],
                    [bulk.action === 'REWIND' ? t.target : t.activity, bulk.nodeId],
                    [t.when, <Time value={bulk.createTime} />],
                    [t.took, bulk.endTime && format.duration(Date.parse(bulk.endTime) - Date.parse(bulk.createTime))],
                  ]}
                />
                <Text c="dimmed">{bulk.endTime ? bulk.action === 'RETRY' && t.failedAgain : t.inBackground}</Text>
              </Stack>
            </Panel>
            {bulk.failed > 0 && <Failures url={`${url}/failures`} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
