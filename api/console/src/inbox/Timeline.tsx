import { Anchor, Group, Stack, Text, ThemeIcon, Timeline as Line } from '@mantine/core';
import {
  IconCheck,
  IconFlag,
  IconHourglassHigh,
  IconMinus,
  IconPointFilled,
  IconSend,
  IconX,
} from '@tabler/icons-react';
import { Link } from 'wouter';
import { StatusBadge } from '../ui/StatusBadge';
import { Time } from '../ui/Time';
import { type Entry, type History, type LoggedTask, taskHref, useTaskName } from './api';
import { Countdown, TaskStatus } from './badges';
import classes from './Inbox.module.css';
import { useMessages } from './messages';
import { People, Person } from './people';
import { eventsOf, outcomeOf, type Step } from './steps';

const bullets = {
  start: ['blue', IconSend],
  open: ['blue', IconHourglassHigh],
  passed: ['green', IconCheck],
  rejected: ['red', IconX],
  cancelled: ['gray', IconMinus],
  entry: ['gray', IconPointFilled],
  end: ['gray', IconFlag],
} as const;

function bullet(kind: keyof typeof bullets) {
  const [color, Icon] = bullets[kind];
  return (
    <ThemeIcon color={color} size={22} radius="xl">
      <Icon size={13} stroke={2.4} />
    </ThemeIcon>
  );
}

/** Of a hand-over's targets, only the first is the receiver. */
const handOvers = ['TRANSFER', 'DELEGATE', 'RECLAIM'];
const addressed = ['FALLBACK', 'ADD_SIGNER', 'REMOVE_SIGNER', 'RETURN', 'COPY', 'NUDGE', 'REMIND', 'ESCALATE', 'ALERT'];

function Quote({ text }: { text: string | null }) {
  return text && <div className={classes.quote}>{text}</div>;
}

function Deed({ entry: { action, operator, comment, valid, time, targets } }: { entry: Entry }) {
  const t = useMessages();
  const did: Record<string, string | undefined> = t.did;
  const receivers = handOvers.includes(action) ? targets.slice(0, 1) : addressed.includes(action) ? targets : [];
  const represented = action === 'APPROVE' || action === 'REJECT' ? targets : [];
  return (
    <div>
      <Text size="xs" c="dimmed">
        <Text span inherit td={valid ? undefined : 'line-through'}>
          {operator ? <Person id={operator} /> : t.system} {did[action] ?? action} <People ids={receivers} />
          {represented.length > 0 && `${t.onBehalf} `}
          <People ids={represented} />
        </Text>
        {!valid && ` (${t.undone})`} · <Time value={time} relative />
      </Text>
      <Quote text={comment} />
    </div>
  );
}

/** The holder's own answer, which the task's status tells already. */
const isPlainAnswer = ({ assignee }: LoggedTask, { action, operator, valid, targets }: Entry) =>
  ['APPROVE', 'REJECT', 'COMPLETE', 'RESUBMIT'].includes(action) &&
  operator === assignee &&
  valid &&
  targets.length === 0;

function Seat({ task }: { task: LoggedTask }) {
  const t = useMessages();
  const holder = task.assignee ? <Person id={task.assignee} /> : t.unclaimed;
  return (
    <Stack gap={4}>
      <Group gap={6}>
        {task.endTime ? (
          <Text c={task.status === 'CANCELLED' ? 'dimmed' : undefined} mr="auto">
            {holder}
          </Text>
        ) : (
          <Anchor component={Link} href={taskHref(task.id)} mr="auto">
            {holder}
          </Anchor>
        )}
        {task.endTime && (
          <Text size="xs" c="dimmed">
            <Time value={task.endTime} relative />
          </Text>
        )}
        <Countdown task={task} />
        <TaskStatus {...task} />
      </Group>
      {task.entries.map((entry, index) =>
        isPlainAnswer(task, entry) ? <Quote key={index} text={entry.comment} /> : <Deed key={index} entry={entry} />,
      )}
    </Stack>
  );
}

const isStep = (event: Step | Entry): event is Step => 'tasks' in event;

export function Timeline({ history }: { history: History }) {
  const t = useMessages();
  const taskNameOf = useTaskName();
  return (
    <Line
      bulletSize={22}
      lineWidth={2}
      className={classes.line}
      styles={{ itemTitle: { fontWeight: 600, lineHeight: '22px', marginBottom: 4 } }}
    >
      <Line.Item bullet={bullet('start')} title={t.submitted}>
        <Text size="xs" c="dimmed">
          {history.starter ? <Person id={history.starter} /> : t.system} · <Time value={history.startTime} relative />
        </Text>
      </Line.Item>
      {eventsOf(history).map((event, index) =>
        isStep(event) ? (
          <Line.Item key={index} bullet={bullet(outcomeOf(event))} title={event.tasks[0] && taskNameOf(event.tasks[0])}>
            <Stack gap="xs">
              {event.tasks.map((task) => (
                <Seat key={task.id} task={task} />
              ))}
            </Stack>
          </Line.Item>
        ) : (
          <Line.Item key={index} bullet={bullet('entry')} title={event.nodeName}>
            <Deed entry={event} />
          </Line.Item>
        ),
      )}
      {history.endTime && (
        <Line.Item bullet={bullet('end')} title={<StatusBadge status={history.status} />}>
          <Text size="xs" c="dimmed">
            <Time value={history.endTime} />
          </Text>
        </Line.Item>
      )}
    </Line>
  );
}
