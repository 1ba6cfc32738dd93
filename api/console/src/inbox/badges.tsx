import { Badge } from '@mantine/core';
import { IconClock } from '@tabler/icons-react';
import { useFormat } from '../ui/format';
import { StatusBadge } from '../ui/StatusBadge';
import { useNow } from '../ui/Time';
import type { Task } from './api';
import { useMessages } from './messages';

/** The share of the time allowed below which a countdown becomes a warning. */
const urgentShare = 0.25;

function Ticking({ since, dueTime }: { since: string; dueTime: string }) {
  const t = useMessages();
  const format = useFormat();
  const due = Date.parse(dueTime);
  const left = due - useNow();
  const color = left < 0 ? 'red' : left < urgentShare * (due - Date.parse(since)) ? 'orange' : 'gray';
  const time = format.duration(Math.max(1000, Math.abs(left)));
  return (
    <Badge
      component="span"
      role="timer"
      color={color}
      miw="max-content"
      title={format.time(due)}
      leftSection={<IconClock size={12} />}
    >
      {left < 0 ? t.overdue(time) : t.left(time)}
    </Badge>
  );
}

export const isTicking = ({ dueTime, endTime, status }: Task) => Boolean(dueTime) && !endTime && status !== 'ON_HOLD';

/** The time that the SLA still allows. */
export function Countdown({ task }: { task: Task }) {
  return task.dueTime && isTicking(task) && <Ticking since={task.createTime} dueTime={task.dueTime} />;
}

/** For a task, PENDING means that it awaits an answer, not that it has yet to start. */
export function TaskStatus({ status }: Pick<Task, 'status'>) {
  const t = useMessages();
  const name = { PENDING: t.pending, RESUBMITTED: t.resubmitted }[status];
  return name ? <Badge miw="max-content">{name}</Badge> : <StatusBadge status={status} />;
}
