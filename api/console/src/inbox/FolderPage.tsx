import { Badge, Button, Group } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { useState } from 'react';
import { Link } from 'wouter';
import { api, type Paged } from '../shell/http';
import { useApi } from '../shell/queries';
import { useMay } from '../shell/session';
import type { Column } from '../ui/DataTable';
import { Page } from '../ui/Page';
import { PagedTable } from '../ui/PagedTable';
import { Panel } from '../ui/Panel';
import { PathTabs } from '../ui/PathTabs';
import { Empty } from '../ui/states';
import { AbsenceDialog, AbsenceNotice } from './Absence';
import { requestHref, taskHref } from './api';
import { useRequestColumns, useTaskColumns } from './columns';
import { HandOverDialog } from './HandOverDialog';
import { useMessages } from './messages';

export const folders = ['todo', 'done', 'started', 'copied'] as const;
type Folder = (typeof folders)[number];

export const folderHref = (folder: Folder) => (folder === 'todo' ? '/inbox' : `/inbox/${folder}`);

function Rows<Row extends { id: string }>({
  folder,
  columns,
  href,
}: {
  folder: Folder;
  columns: Column<Row>[];
  href: (id: string) => string;
}) {
  const t = useMessages();
  const url = `/api/v1/inbox/${folder}`;
  return (
    <PagedTable
      label={t.folders[folder]}
      queryKey={[url]}
      load={(slice, signal) => api.get<Paged<Row>>(url, slice, signal)}
      columns={columns}
      rowKey={({ id }) => id}
      href={({ id }) => href(id)}
      empty={<Empty title={t.empty[folder]} />}
    />
  );
}

function useTabs() {
  const t = useMessages();
  const waiting = useApi<Paged<unknown>>('/api/v1/inbox/todo', { size: 0 }).data?.total;
  return folders.map((folder) => ({
    href: folderHref(folder),
    label: (
      <Group component="span" gap={6} wrap="nowrap">
        {t.folders[folder]}
        {folder === 'todo' && Boolean(waiting) && (
          <Badge component="span" size="xs" variant="filled" radius="xl" miw="max-content" my={-4}>
            {waiting}
          </Badge>
        )}
      </Group>
    ),
  }));
}

export function FolderPage({ folder }: { folder: Folder }) {
  const t = useMessages();
  const isOperator = useMay('operator');
  const [dialog, setDialog] = useState<'absence' | 'handOver' | null>(null);
  const close = () => setDialog(null);
  const taskColumns = useTaskColumns(folder === 'done');
  const requestColumns = useRequestColumns();

  const actions = (
    <>
      <Button component={Link} href="/inbox/new" leftSection={<IconPlus size={16} />}>
        {t.newRequest}
      </Button>
      <Button variant="default" onClick={() => setDialog('absence')}>
        {t.absence}
      </Button>
      {isOperator && (
        <Button variant="default" onClick={() => setDialog('handOver')}>
          {t.handOver}
        </Button>
      )}
    </>
  );
  return (
    <Page title={t.title} actions={actions}>
      <AbsenceNotice />
      <PathTabs tabs={useTabs()}>
        <Panel key={folder} flush>
          {folder === 'todo' || folder === 'done' ? (
            <Rows folder={folder} columns={taskColumns} href={taskHref} />
          ) : (
            <Rows folder={folder} columns={requestColumns} href={requestHref} />
          )}
        </Panel>
      </PathTabs>
      {dialog === 'absence' && <AbsenceDialog onClose={close} />}
      {dialog === 'handOver' && <HandOverDialog onClose={close} />}
    </Page>
  );
}
