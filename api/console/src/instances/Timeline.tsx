import { Anchor, Badge, Text } from '@mantine/core';
import dayjs from 'dayjs';
import { type Column, DataTable } from '../ui/DataTable';
import { useFormat } from '../ui/format';
import { useCommon } from '../ui/messages';
import { Empty } from '../ui/states';
import { StatusBadge, statusColor } from '../ui/StatusBadge';
import { useNow } from '../ui/Time';
import { type Attempt, gistOf, type Instance, millisecondsOf, nameIn, type Visit } from './instance';
import classes from './Instance.module.css';
import { useUnfolded } from './InstanceDiagram';
import { useMessages } from './messages';
import { peopleAt } from './Situation';
import { activityStatus } from './statuses';

/** As many as the server sends. */
const mostVisits = 500;

interface Entry {
  key: string;
  activityId: string;
  /** Which step or attempt of the node it is. */
  part?: string;
  note: string | null;
  /** A status, or UNDONE. */
  status: string;
  start: string;
  end: string | null;
}

const closedStatuses = { completed: 'SUCCESS', cancelled: 'CANCELLED', undone: 'UNDONE' };

function useEntries(instance: Instance): Entry[] {
  const messages = useMessages();
  const isUnfolded = useUnfolded();
  const { activities, visits, attempts } = instance;

  /** Folded, a chain shows its attempts and what people did. Events that only listened are left out. */
  function isShown({ activityId, state, assignee }: Visit) {
    const activity = activities.get(activityId);
    if (activity?.type === 'boundaryEvent') return state === 'completed';
    if (!activity?.taskId) return !activity?.type.endsWith('Gateway') || isUnfolded;
    if (isUnfolded) return Boolean(activity.step);
    return activity.step === 'review' || (activity.step === 'confirm' && (state === 'open' || Boolean(assignee)));
  }

  function ofVisit({ number, activityId, state, startTime, endTime, assignee, reason }: Visit): Entry[] {
    const activity = activities.get(activityId);
    const status = state !== 'open' ? closedStatuses[state] : activity ? activityStatus(instance, activity) : 'RUNNING';
    const part = activity?.step ? messages.steps[activity.step] : undefined;
    // An asynchronous step has no start of its own until its job has succeeded.
    const job = state === 'open' ? instance.jobs.find((each) => each.activityId === activityId) : undefined;
    const start = startTime ?? job?.createTime;
    const note =
      job?.message ??
      { open: peopleAt(instance, activityId), cancelled: reason, completed: assignee, undone: assignee }[state];
    return start ? [{ key: `${number}`, activityId, part, note, status, start, end: endTime }] : [];
  }

  function ofAttempt({ nodeId, attempt, status, message, createTime, updateTime }: Attempt): Entry {
    const isOpen = status === 'INIT' || status === 'RUNNING';
    const isUndone = visits.some(
      ({ activityId, state, startTime, endTime }) =>
        state === 'undone' &&
        activities.get(activityId)?.taskId === nodeId &&
        (startTime ?? '') <= updateTime &&
        updateTime <= (endTime ?? ''),
    );
    return {
      key: `${nodeId} ${attempt}`,
      activityId: nodeId,
      part: messages.attempt(attempt),
      note: message,
      status: isOpen ? 'RUNNING' : isUndone && status === 'SUCCESS' ? 'UNDONE' : status,
      start: createTime,
      end: isOpen ? null : updateTime,
    };
  }

  const entries = [...attempts.map(ofAttempt), ...visits.filter(isShown).flatMap(ofVisit)];
  return entries.sort((left, right) => right.start.localeCompare(left.start));
}

function Span({ entry, instance, now }: { entry: Entry; instance: Instance; now: number }) {
  const whole = Math.max(1, millisecondsOf(instance.startTime, instance.endTime, now));
  const share = (from: string, to: string | null) => `${Math.min(100, (100 * millisecondsOf(from, to, now)) / whole)}%`;
  const style = {
    left: `min(${share(instance.startTime, entry.start)}, 100% - 4px)`,
    width: share(entry.start, entry.end),
    background: `var(--mantine-color-${statusColor(entry.status)}-6)`,
  };
  return (
    <div className={classes.track}>
      <div className={classes.span} style={style} />
    </div>
  );
}

/** What has happened, the latest first. */
export function Timeline({ instance, onSelect }: { instance: Instance; onSelect: (id: string) => void }) {
  const messages = useMessages();
  const format = useFormat();
  const entries = useEntries(instance);
  // The browser's clock may be behind the server's.
  const now = Math.max(useNow(), ...entries.map(({ start, end }) => Date.parse(end ?? start)));
  function nameOf(id: string) {
    const { name, type } = instance.activities.get(id) ?? {};
    return !name && (type === 'startEvent' || type === 'endEvent') ? messages[type] : nameIn(instance, id);
  }

  const columns: Column<Entry>[] = [
    {
      title: messages.step,
      width: '100%',
      render: ({ activityId, part, note }) => (
        <Text lineClamp={1}>
          <Anchor
            component="button"
            c="inherit"
            fw={600}
            ta="left"
            onClick={() => onSelect(instance.activities.get(activityId)?.shape ?? activityId)}
          >
            {nameOf(activityId)}
          </Anchor>
          <Text span c="dimmed" title={note ?? undefined}>
            {[' ', part, gistOf(note)].filter(Boolean).join(' · ')}
          </Text>
        </Text>
      ),
    },
    {
      title: useCommon().status,
      render: ({ status }) =>
        status === 'UNDONE' ? (
          <Badge color="gray" miw="max-content">
            {messages.undone}
          </Badge>
        ) : (
          <StatusBadge status={status} />
        ),
    },
    {
      title: messages.started,
      render: ({ start }) => (
        <Text component="time" dateTime={start} title={format.time(start)} style={{ whiteSpace: 'nowrap' }}>
          {dayjs(start).isSame(now, 'day') ? dayjs(start).format('HH:mm:ss') : format.time(start)}
        </Text>
      ),
    },
    {
      title: messages.duration,
      align: 'right',
      render: ({ start, end }) => (
        <Text style={{ whiteSpace: 'nowrap' }}>{format.duration(millisecondsOf(start, end, now))}</Text>
      ),
    },
    {
      title: messages.tabs.timeline,
      visibleFrom: 'md',
      render: (entry) => <Span entry={entry} instance={instance} now={now} />,
    },
  ];
  return (
    <>
      <DataTable
        label={messages.tabs.timeline}
        columns={columns}
        rows={entries}
        rowKey={({ key }) => key}
        empty={<Empty title={messages.noTimeline} />}
      />
      {instance.visits.length >= mostVisits && (
        <Text c="dimmed" p="md">
          {messages.onlyNewest}
        </Text>
      )}
    </>
  );
}
