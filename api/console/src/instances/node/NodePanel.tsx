import { Button, Group, Stack } from '@mantine/core';
import { IconClick } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { api, path } from '../../shell/http';
import { Copyable } from '../../ui/Copyable';
import { Facts } from '../../ui/Facts';
import { Panel } from '../../ui/Panel';
import { Empty } from '../../ui/states';
import { StatusBadge } from '../../ui/StatusBadge';
import { Time } from '../../ui/Time';
import { useAction } from '../../ui/useAction';
import { ChainSteps } from '../ChainSteps';
import { type Activity, type Instance, nameIn } from '../instance';
import classes from '../Instance.module.css';
import { useMessages } from '../messages';
import { peopleAt } from '../Situation';
import { shapeStatuses, stepsOf } from '../statuses';
import { UrlTabs } from '../UrlTabs';
import { LogTail } from './LogTail';
import { NodeFiles } from './NodeFiles';
import { Parameters } from './Parameters';

interface Props {
  instance: Instance;
  activity: Activity;
  /** What can be done to the node. */
  children: ReactNode;
}

const urlOf = (instance: Instance, { taskId, id }: Activity) =>
  path`/api/v1/instances/${instance.id}/nodes/${taskId ?? id}`;

const latestAttempt = ({ attempts }: Instance, { taskId, id }: Activity) =>
  attempts.find(({ nodeId }) => nodeId === (taskId ?? id));

/** The panel has the log itself. */
const withoutLogPath = (message: string) => message.replace(/\nIts log is .*$/, '');

function Confirm({ nodeUrl }: { nodeUrl: string }) {
  const confirm = useAction(() => api.post(`${nodeUrl}/continue`));
  return (
    <Button size="xs" loading={confirm.isPending} onClick={() => confirm.mutate()}>
      {useMessages().confirm}
    </Button>
  );
}

function Work({ instance, activity }: Omit<Props, 'children'>) {
  const { nodeTabs } = useMessages();
  const nodeUrl = urlOf(instance, activity);
  const attempt = latestAttempt(instance, activity);
  const isGrowing = attempt?.status === 'INIT' || attempt?.status === 'RUNNING';
  const parameters = <Parameters instance={instance} nodeUrl={nodeUrl} name={nameIn(instance, activity.id)} />;
  return (
    <UrlTabs
      name="detail"
      padded
      tabs={[
        ...(instance.runId ? [{ value: 'parameters', label: nodeTabs.parameters, content: parameters }] : []),
        { value: 'files', label: nodeTabs.files, content: <NodeFiles nodeUrl={nodeUrl} /> },
        {
          value: 'log',
          label: nodeTabs.log,
          content: <LogTail nodeUrl={nodeUrl} attempt={attempt?.attempt} isGrowing={isGrowing} />,
        },
      ]}
    />
  );
}

export function NodePanel({ instance, activity, children }: Props) {
  const messages = useMessages();
  const status = shapeStatuses(instance).get(activity.id) ?? 'INIT';
  const steps = stepsOf(instance, activity.id);
  const isHere = ({ activityId }: { activityId: string | null }) =>
    instance.activities.get(activityId ?? '')?.shape === activity.id;
  const attempt = status === 'INIT' ? undefined : latestAttempt(instance, activity);
  const task = instance.tasks.find(isHere);
  const message = instance.nodes.find(({ id }) => id === activity.id)?.message ?? instance.jobs.find(isHere)?.message;
  const awaitsConfirmation =
    status === 'WAITING_USER' && instance.activities.get(task?.activityId ?? '')?.step === 'confirm';

  return (
    <Panel
      flush
      title={nameIn(instance, activity.id)}
      actions={<StatusBadge status={status} />}
      style={{ overflow: 'clip', overflowWrap: 'anywhere' }}
    >
      <Stack p="md" gap="sm">
        {steps.length > 1 && <ChainSteps instance={instance} steps={steps} row />}
        <Facts
          facts={[
            [messages.id, <Copyable value={activity.id} />],
            [messages.executor, attempt?.executor ?? activity.executor],
            [messages.attempts, attempt?.attempt],
            [
              attempt?.executor === 'slurm' ? messages.slurmJob : messages.externalId,
              attempt?.externalId && <Copyable value={attempt.externalId} />,
            ],
            [messages.assignee, task && peopleAt(instance, task.activityId)],
            [messages.due, task?.dueTime && <Time value={task.dueTime} />],
          ]}
        />
        {message && (
          <div className={classes.message} data-failed={status === 'ERROR' || undefined} tabIndex={0}>
            {withoutLogPath(message)}
          </div>
        )}
        {!instance.endTime && (
          <Group gap={6}>
            {awaitsConfirmation && <Confirm nodeUrl={urlOf(instance, activity)} />}
            {children}
          </Group>
        )}
      </Stack>
      {activity.taskId && <Work instance={instance} activity={activity} />}
    </Panel>
  );
}

export function NoNode() {
  const messages = useMessages();
  return (
    <Panel flush>
      <Empty icon={IconClick} title={messages.selectNode} hint={messages.selectNodeHint} />
    </Panel>
  );
}
