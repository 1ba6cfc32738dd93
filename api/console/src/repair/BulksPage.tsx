import { Anchor } from '@mantine/core';
import { IconStack2 } from '@tabler/icons-react';
import { Link } from 'wouter';
import { api, type Paged } from '../shell/http';
import type { Column } from '../ui/DataTable';
import { useFormat } from '../ui/format';
import { useCommon } from '../ui/messages';
import { PagedTable } from '../ui/PagedTable';
import { Panel } from '../ui/Panel';
import { Empty } from '../ui/states';
import { Time } from '../ui/Time';
import { type Bulk, bulksUrl } from './api';
import { bulkHref } from './BulkDialogs';
import { BulkProgress, BulkStatus } from './BulkProgress';
import { useMessages } from './messages';
import { RepairPage } from './RepairPage';

export function BulksPage() {
  const t = useMessages();
  const common = useCommon();
  const format = useFormat();
  const columns: Column<Bulk>[] = [
    {
      title: t.what,
      render: ({ id, action, total }) => (
        <Anchor component={Link} href={bulkHref(id)} fw={500} style={{ whiteSpace: 'nowrap' }}>
          {t.bulkOf(t.actions[action], total)}
        </Anchor>
      ),
    },
    { title: common.status, render: (bulk) => <BulkStatus bulk={bulk} /> },
    { title: t.progress, width: 200, render: (bulk) => <BulkProgress bulk={bulk} /> },
    { title: t.counts.failed, align: 'right', value: ({ failed }) => format.number(failed) },
    { title: t.why, width: '28%', value: ({ reason }) => reason },
    { title: t.who, value: ({ operator }) => operator },
    { title: t.when, render: ({ createTime }) => <Time value={createTime} /> },
  ];
  return (
    <RepairPage>
      <Panel flush>
        <PagedTable
          label={t.tabs.bulks}
          queryKey={[bulksUrl]}
          load={(slice, signal) => api.get<Paged<Bulk>>(bulksUrl, slice, signal)}
          columns={columns}
          rowKey={({ id }) => id}
          href={({ id }) => bulkHref(id)}
          empty={<Empty icon={IconStack2} title={t.noBulks} hint={t.noBulksHint} />}
        />
      </Panel>
    </RepairPage>
  );
}
