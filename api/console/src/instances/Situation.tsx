import { Alert, Text } from '@mantine/core';
import { useFormat } from '../ui/format';
import { statusColor, useStatusName } from '../ui/StatusBadge';
import { type Activity, gistOf, type Instance, type Job, millisecondsOf, nameIn } from './instance';
import { useSentences } from './sentences';
import { StatusIcon } from './StatusIcon';
import { isListener } from './statuses';

const mostSentences = 4;

/** Everybody whom the open tasks of the activity are with. */
export function peopleAt({ tasks }: Instance, id: string) {
  const own = tasks.filter(({ activityId }) => activityId === id);
  return [...new Set(own.map(({ assignee, candidates }) => assignee ?? candidates.join(' / ')))]
    .filter(Boolean)
    .join(', ');
}

/** Gives the sentence for an activity that holds a token, unless it only holds other activities. */
function useWaitAt(instance: Instance) {
  const say = useSentences();
  const format = useFormat();
  const timeOf = (time?: string | null) => time && format.time(time);

  function forJob(node: string, { state, message, dueTime, topic }: Job) {
    if (state === 'external') return say.worker(node, topic);
    if (message) return say.retry(node, timeOf(dueTime), message);
    return state === 'timer' ? say.timer(node, timeOf(dueTime)) : say.job(node);
  }

  return ({ id, type, step, taskId, executor }: Activity) => {
    const node = nameIn(instance, id);
    const [task, job, event] = [
      instance.tasks.find(({ activityId }) => activityId === id),
      instance.jobs.find(({ activityId }) => activityId === id),
      instance.events.find(({ activityId }) => activityId === id),
    ];
    if (job?.state === 'dead') return undefined;
    if (task && step === 'confirm') return say.confirm(node);
    if (task) return say.task(node, peopleAt(instance, id), timeOf(task.dueTime));
    if (step === 'wait') {
      const attempt = instance.attempts.find(({ nodeId }) => nodeId === taskId);
      return say.result(node, executor === 'slurm' ? attempt?.externalId : null);
    }
    if (job) return forJob(node, job);
    if (event) return say[event.type === 'signal' ? 'signal' : 'message'](node, event.name);
    if (type === 'callActivity') return say.called(node);
    return /Task$|CatchEvent$/.test(type) ? say.trigger(node) : undefined;
  };
}

function useSituation(instance: Instance): string[] {
  const say = useSentences();
  const format = useFormat();
  const statusName = useStatusName();
  const waitAt = useWaitAt(instance);
  const { status, reason, startTime, endTime, path, tasks, jobs, events, nodes, activities } = instance;
  if (status === 'SUCCESS') return [say.finished(format.duration(millisecondsOf(startTime, endTime, 0)))];
  if (endTime) return [say.ended(statusName(status), reason)];
  if (status === 'SUSPENDED') return [say.suspended(reason)];
  if (status === 'WITHDRAWN') return [say.withdrawn];

  const failures = new Map(nodes.filter((node) => node.status === 'ERROR').map(({ id, message }) => [id, message]));
  for (const { state, activityId, message } of jobs) {
    const id = activities.get(activityId ?? '')?.taskId ?? activityId ?? '';
    if (state === 'dead' && !failures.has(id)) failures.set(id, message ?? undefined);
  }
  // After an event gateway, and before an asynchronous step, something waits that has no visit yet.
  const places = new Set(
    [...path.filter(({ open }) => open > 0), ...tasks, ...jobs, ...events].map(({ activityId }) => activityId),
  );
  const waits = [...activities.values()].filter(
    (each) =>
      places.has(each.id) &&
      !failures.has(each.id) &&
      (!isListener(each) || tasks.some(({ activityId }) => activityId === each.id)),
  );
  return [
    ...[...failures].map(([id, message]) => say.failed(nameIn(instance, id), gistOf(message))),
    ...waits.flatMap((activity) => waitAt(activity) ?? []),
  ];
}

/** Says in a sentence or two what the instance is waiting for. */
export function Situation({ instance }: { instance: Instance }) {
  const say = useSentences();
  const sentences = useSituation(instance);
  if (sentences.length === 0) return null;
  const left = sentences.length - mostSentences;
  return (
    <Alert
      role="status"
      aria-label={say.situation}
      py={10}
      radius="md"
      color={statusColor(instance.status)}
      icon={<StatusIcon status={instance.status} size={18} />}
    >
      {sentences.slice(0, mostSentences).map((sentence, place) => (
        <Text key={place} fw={place === 0 ? 600 : undefined} lineClamp={2} style={{ overflowWrap: 'anywhere' }}>
          {sentence}
        </Text>
      ))}
      {left > 0 && <Text>{say.more(left)}</Text>}
    </Alert>
  );
}
