import { Anchor, Group, Text } from '@mantine/core';
import { useState } from 'react';
import { Link } from 'wouter';
import type { Preview } from '../repair/api';
import { NodeRepairs } from '../repair/NodeRepairs';
import { RepairLog } from '../repair/RepairLog';
import { Copyable } from '../ui/Copyable';
import { DataTable } from '../ui/DataTable';
import { useFormat } from '../ui/format';
import { Loaded } from '../ui/Loaded';
import { Page } from '../ui/Page';
import { Panel } from '../ui/Panel';
import { Empty } from '../ui/states';
import { StatusBadge } from '../ui/StatusBadge';
import { useUrlState } from '../ui/useUrlState';
import { useInstanceColumns } from './columns';
import { definitionNameOf, type Instance, labelOf, useInstance } from './instance';
import classes from './Instance.module.css';
import { InstanceActions } from './InstanceActions';
import { InstanceDiagram } from './InstanceDiagram';
import { definitionHref, instanceHref } from './links';
import { useMessages } from './messages';
import { NodePanel, NoNode } from './node/NodePanel';
import { Situation } from './Situation';
import { focusOf } from './statuses';
import { Timeline } from './Timeline';
import { UrlTabs } from './UrlTabs';
import { Variables } from './Variables';

function Origin({ instance }: { instance: Instance }) {
  const messages = useMessages();
  const { id, processDefinitionId, version, startTime, starter, callerId } = instance;
  return (
    <Group gap="2px 16px">
      <Anchor component={Link} href={definitionHref(processDefinitionId)}>
        {definitionNameOf(instance)} {version && `v${version}`}
      </Anchor>
      <Text>{messages.startedBy(useFormat().time(startTime), starter)}</Text>
      {callerId && (
        <Anchor component={Link} href={instanceHref(callerId)}>
          {messages.caller}
        </Anchor>
      )}
      <Copyable value={id} />
    </Group>
  );
}

function Called({ instance }: { instance: Instance }) {
  const messages = useMessages();
  return (
    <DataTable
      label={messages.tabs.called}
      columns={useInstanceColumns().filter(({ visibleFrom }) => !visibleFrom)}
      rows={instance.called}
      rowKey={({ id }) => id}
      href={({ id }) => instanceHref(id)}
      empty={<Empty title={messages.noCalled} />}
    />
  );
}

function Body({ instance }: { instance: Instance }) {
  const { tabs } = useMessages();
  // Chosen once, so that the panel does not change under the operator's hands as the instance moves on.
  const [firstFocus] = useState(() => focusOf(instance) ?? '');
  const [{ node }, setState] = useUrlState({ node: '' });
  const [preview, setPreview] = useState<Preview | null>(null);
  const activity = instance.activities.get(node || firstFocus);
  const select = (id: string) => setState({ node: id }, { replace: true });
  const calledCount = instance.called.length > 0 ? ` (${instance.called.length})` : '';

  return (
    <>
      <Situation instance={instance} />
      <div className={classes.columns}>
        <InstanceDiagram instance={instance} preview={preview} selected={activity?.id} onSelect={select} />
        {activity ? (
          <NodePanel key={activity.id} instance={instance} activity={activity}>
            <NodeRepairs instanceId={instance.id} nodeId={activity.taskId ?? activity.id} onPreview={setPreview} />
          </NodePanel>
        ) : (
          <NoNode />
        )}
        <Panel flush>
          <UrlTabs
            name="tab"
            tabs={[
              { value: 'timeline', label: tabs.timeline, content: <Timeline instance={instance} onSelect={select} /> },
              { value: 'variables', label: tabs.variables, content: <Variables instance={instance} /> },
              { value: 'called', label: tabs.called + calledCount, content: <Called instance={instance} /> },
              { value: 'repairs', label: tabs.repairs, content: <RepairLog instanceId={instance.id} /> },
            ]}
          />
        </Panel>
      </div>
    </>
  );
}

export function InstancePage({ id }: { id: string }) {
  const messages = useMessages();
  const query = useInstance(id);
  const instance = query.data;
  return (
    <Page
      title={instance ? labelOf(instance) || definitionNameOf(instance) : messages.instance}
      parents={[{ label: messages.title, href: '/instances' }]}
      badge={instance && <StatusBadge status={instance.status} />}
      subtitle={instance && <Origin instance={instance} />}
      actions={instance && !instance.endTime && <InstanceActions instance={instance} />}
    >
      <Loaded query={query}>{(loaded) => <Body instance={loaded} />}</Loaded>
    </Page>
  );
}
