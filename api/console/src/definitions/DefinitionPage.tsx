import { Anchor, Badge, Button, Group } from '@mantine/core';
import { IconDownload, IconPencil, IconPlayerPause, IconPlayerPlay } from '@tabler/icons-react';
import { useState } from 'react';
import { Link } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import { StartDialog } from '../forms/StartDialog';
import { definitionHref, instanceHref } from '../instances/links';
import { path, request } from '../shell/http';
import { useMay } from '../shell/session';
import { type Column, DataTable } from '../ui/DataTable';
import { Loaded } from '../ui/Loaded';
import { useCommon } from '../ui/messages';
import { Page } from '../ui/Page';
import { Panel } from '../ui/Panel';
import { saveFile } from '../ui/saveFile';
import { StatusBadge } from '../ui/StatusBadge';
import { Time } from '../ui/Time';
import { useAction } from '../ui/useAction';
import { useCountColumns } from './countColumns';
import { Counting } from './Counting';
import { nameOf, useCounted, type Version } from './counts';
import { useMessages } from './messages';
import { type NodeCounts, NodeFigures } from './NodeFigures';
import { SuspendDialog } from './SuspendDialog';

interface Definition {
  complete: boolean;
  description: string | null;
  resourceName: string;
  versions: Version[];
  nodes: NodeCounts[];
}

function Actions({ version, fileName }: { version: Version; fileName: string }) {
  const messages = useMessages();
  const [dialog, setDialog] = useState<'start' | 'suspend'>();
  const close = () => setDialog(undefined);
  const download = useAction(async () => {
    const file = await request('GET', path`/process-api/repository/process-definitions/${version.id}/resourcedata`);
    saveFile(fileName, await file.blob());
  });
  return (
    <>
      <Button variant="default" leftSection={<IconDownload size={16} />} onClick={() => download.mutate()}>
        {useCommon().download}
      </Button>
      <Button
        variant="default"
        leftSection={<IconPencil size={16} />}
        component={Link}
        href={path`/modeler/${version.id}`}
      >
        {messages.edit}
      </Button>
      <Button variant="default" leftSection={<IconPlayerPause size={16} />} onClick={() => setDialog('suspend')}>
        {version.suspended ? messages.activate : messages.suspend}
      </Button>
      {useMay('operator') && (
        <Button
          leftSection={<IconPlayerPlay size={16} />}
          disabled={version.suspended}
          onClick={() => setDialog('start')}
        >
          {messages.start}
        </Button>
      )}
      {dialog === 'start' && (
        <StartDialog
          definitionId={version.id}
          name={nameOf(version)}
          onStarted={(id) => navigate(instanceHref(id))}
          onClose={close}
        />
      )}
      {dialog === 'suspend' && <SuspendDialog version={version} onClose={close} />}
    </>
  );
}

function Versions({ versions, shownId }: { versions: Version[]; shownId: string }) {
  const messages = useMessages();
  const counts = useCountColumns(({ id }) => ({ processDefinitionId: id }));
  const columns: Column<Version>[] = [
    {
      title: messages.version,
      render: (row) => (
        <Group gap="xs">
          <Anchor
            component={Link}
            href={definitionHref(row.id)}
            {...(row.id === shownId && { 'aria-current': 'page', c: 'inherit', fw: 700 })}
          >
            v{row.version}
          </Anchor>
          {row === versions[0] && <Badge color="gray">{messages.newest}</Badge>}
          {row.suspended && <StatusBadge status="SUSPENDED" />}
        </Group>
      ),
    },
    { title: messages.deployed, render: (row) => <Time value={row.deployTime} /> },
  ];
  return (
    <Panel flush title={messages.versions}>
      <DataTable
        label={messages.versions}
        columns={[...columns, ...counts]}
        rows={versions}
        rowKey={({ id }) => id}
        href={({ id }) => definitionHref(id)}
      />
    </Panel>
  );
}

export function DefinitionPage({ id }: { id: string }) {
  const messages = useMessages();
  const query = useCounted<Definition>(path`/api/v1/definitions/${id}`);
  const version = query.data?.versions.find((each) => each.id === id);
  return (
    <Page
      title={version ? nameOf(version) : messages.definition}
      parents={[{ label: messages.title, href: '/definitions' }]}
      subtitle={version && [version.key, version.tenantId, query.data?.description].filter(Boolean).join(' · ')}
      badge={
        <>
          {version && <Badge>v{version.version}</Badge>}
          {version?.suspended && <StatusBadge status="SUSPENDED" />}
          <Counting answer={query.data} />
        </>
      }
      actions={version && <Actions version={version} fileName={query.data?.resourceName ?? ''} />}
    >
      <Loaded query={query}>
        {({ nodes, versions }) => (
          <>
            <NodeFigures definitionId={id} nodes={nodes} />
            <Versions versions={versions} shownId={id} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
