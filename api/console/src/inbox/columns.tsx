// On a phone, each list is its first column, which then also tells what the others would.
import { Anchor, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Column } from '../ui/DataTable';
import { useCommon } from '../ui/messages';
import { StatusBadge } from '../ui/StatusBadge';
import { Time } from '../ui/Time';
import { type ListedTask, type Request, requestHref, requestNameOf, taskHref, useTaskName } from './api';
import { Countdown, isTicking, TaskStatus } from './badges';
import { useMessages } from './messages';
import { Person } from './people';

interface Others<Row> {
  starter: (row: Row) => string | null | undefined;
  time: [title: string, of: (row: Row) => string | null];
  state: (row: Row) => ReactNode;
}

function useColumns<Row>(
  title: string,
  lead: (row: Row) => ReactNode,
  { starter, time, state }: Others<Row>,
): Column<Row>[] {
  const t = useMessages();
  const common = useCommon();
  const person = (row: Row) => {
    const id = starter(row);
    return id && <Person id={id} />;
  };
  const when = (row: Row) => <Time value={time[1](row)} relative />;
  return [
    {
      title,
      render: (row) => (
        <>
          {lead(row)}
          <Group hiddenFrom="sm" gap="4px 10px" mt={6} fz="xs" c="dimmed">
            {state(row)}
            {person(row)}
            {when(row)}
          </Group>
        </>
      ),
    },
    { title: t.starter, visibleFrom: 'sm', width: '16%', render: person },
    { title: time[0], visibleFrom: 'sm', width: '16%', render: when },
    { title: common.status, visibleFrom: 'sm', width: '20%', render: (row) => <Group gap={6}>{state(row)}</Group> },
  ];
}

function Title({ href, children }: { href: string; children: ReactNode }) {
  return (
    <Anchor component={Link} href={href} fw={600} c="var(--mantine-color-text)">
      {children}
    </Anchor>
  );
}

export function useTaskColumns(isDone: boolean) {
  const t = useMessages();
  const taskNameOf = useTaskName();
  return useColumns<ListedTask>(
    t.task,
    (task) => (
      <>
        <Title href={taskHref(task.id)}>{taskNameOf(task)}</Title>
        <Text c="dimmed">{task.instance && requestNameOf(task.instance)}</Text>
      </>
    ),
    {
      starter: ({ instance }) => instance?.starter,
      time: isDone ? [t.finished, ({ endTime }) => endTime] : [t.received, ({ createTime }) => createTime],
      state: (task) => (
        <>
          {isTicking(task) ? <Countdown task={task} /> : <TaskStatus {...task} />}
          {!task.assignee && !isDone && (
            <Text size="xs" c="dimmed">
              {t.unclaimed}
            </Text>
          )}
        </>
      ),
    },
  );
}

export function useRequestColumns() {
  const t = useMessages();
  return useColumns<Request>(
    t.request,
    (request) => <Title href={requestHref(request.id)}>{requestNameOf(request)}</Title>,
    {
      starter: ({ starter }) => starter,
      time: [t.started, ({ startTime }) => startTime],
      state: ({ status }) => <StatusBadge status={status} />,
    },
  );
}
