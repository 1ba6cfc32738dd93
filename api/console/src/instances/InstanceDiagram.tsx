import { Switch, Text } from '@mantine/core';
import { IconArrowBackUp } from '@tabler/icons-react';
import { DefinitionDiagram } from '../diagram/DefinitionDiagram';
import type { Mark } from '../diagram/Diagram';
import { Pin, Pins } from '../diagram/Pin';
import type { Preview } from '../repair/api';
import { Panel } from '../ui/Panel';
import { statusColor, useStatusName } from '../ui/StatusBadge';
import { useUrlState } from '../ui/useUrlState';
import { ChainSteps } from './ChainSteps';
import { type Instance, nameIn } from './instance';
import classes from './Instance.module.css';
import { useMessages } from './messages';
import { StatusIcon } from './StatusIcon';
import { flowsTaken, shapeStatuses, stepsOf } from './statuses';

export const useUnfolded = () => useUrlState({ chains: '' })[0].chains === 'unfolded';

function Overlay({ instance, id, status }: { instance: Instance; id: string; status?: string }) {
  const messages = useMessages();
  const statusName = useStatusName();
  const isUnfolded = useUnfolded();
  const steps = isUnfolded ? stepsOf(instance, id) : [];
  const attempt = instance.attempts.find(({ nodeId }) => nodeId === id)?.attempt ?? 0;
  // A gateway or an event that has been passed says enough by its colour.
  const hasPin = status && (status !== 'SUCCESS' || instance.nodes.some((node) => node.id === id));
  return (
    <>
      {steps.length > 1 && (
        <div className={classes.unfolded}>
          <Text truncate fw={600} inherit>
            {nameIn(instance, id)}
          </Text>
          <ChainSteps instance={instance} steps={steps} />
        </div>
      )}
      {hasPin && (
        <Pins edge="top">
          <Pin color={statusColor(status)} label={statusName(status)}>
            <StatusIcon status={status} />
          </Pin>
        </Pins>
      )}
      {status && attempt > 1 && !isUnfolded && (
        <Pins edge="bottom">
          <Pin label={messages.attempt(attempt)}>{messages.attempt(attempt)}</Pin>
        </Pins>
      )}
    </>
  );
}

function undoneMark(label: string): Mark {
  const overlay = (
    <Pins edge="top">
      <Pin color="orange" label={label}>
        <IconArrowBackUp size={13} stroke={2.5} />
      </Pin>
    </Pins>
  );
  return { color: 'orange', label, overlay };
}

interface Props {
  instance: Instance;
  /** What a rewind would do. */
  preview: Preview | null;
  selected?: string;
  onSelect: (id: string) => void;
}

/** The diagram with the path taken and each node's status. */
export function InstanceDiagram({ instance, preview, selected, onSelect }: Props) {
  const messages = useMessages();
  const statusName = useStatusName();
  const isUnfolded = useUnfolded();
  const [, setState] = useUrlState({ chains: '' });
  const activities = [...instance.activities.values()];
  const statuses = shapeStatuses(instance);

  const marks = new Map<string, Mark>(flowsTaken(instance).map((id) => [id, { color: statusColor('SUCCESS') }]));
  for (const id of new Set(activities.map(({ shape }) => shape))) {
    const status = statuses.get(id);
    const overlay = <Overlay instance={instance} id={id} status={status} />;
    marks.set(id, { color: status && statusColor(status), label: statusName(status ?? 'INIT'), overlay });
  }
  for (const id of preview?.reset ?? []) marks.set(id, undoneMark(messages.willBeUndone));

  const done = instance.nodes.filter(({ status }) => status === 'SUCCESS').length;
  const actions = (
    <>
      {instance.nodes.length > 0 && <Text c="dimmed">{messages.progress(done, instance.nodes.length)}</Text>}
      {activities.some(({ id, shape }) => id !== shape) && (
        <Switch
          ml="sm"
          label={messages.unfold}
          checked={isUnfolded}
          onChange={({ target }) => setState({ chains: target.checked ? 'unfolded' : null }, { replace: true })}
        />
      )}
    </>
  );
  return (
    <Panel flush title={messages.diagram} actions={actions}>
      <DefinitionDiagram
        definitionId={instance.processDefinitionId}
        marks={marks}
        selected={selected}
        onSelect={onSelect}
        h="max(300px, 38dvh)"
      />
    </Panel>
  );
}
