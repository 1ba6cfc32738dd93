import { Anchor, Text } from '@mantine/core';
import { Link } from 'wouter';
import type { Column } from '../ui/DataTable';
import { useFormat } from '../ui/format';
import { useCommon } from '../ui/messages';
import { StatusBadge } from '../ui/StatusBadge';
import { Time, useNow } from '../ui/Time';
import { definitionNameOf, gistOf, labelOf, millisecondsOf, type Summary } from './instance';
import { instanceHref } from './links';
import { useMessages } from './messages';

function Duration({ startTime, endTime }: Summary) {
  return (
    <Text style={{ whiteSpace: 'nowrap' }}>{useFormat().duration(millisecondsOf(startTime, endTime, useNow()))}</Text>
  );
}

export function useInstanceColumns(): Column<Summary>[] {
  const messages = useMessages();
  return [
    {
      title: messages.instance,
      value: (row) => labelOf(row) || row.id,
      render: (row) => (
        <Anchor
          component={Link}
          href={instanceHref(row.id)}
          {...(labelOf(row) ? { fw: 600 } : { ff: 'monospace', size: 'xs' })}
        >
          {labelOf(row) || row.id}
        </Anchor>
      ),
    },
    {
      title: messages.definition,
      width: '20%',
      value: definitionNameOf,
      render: (row) => (
        <>
          {definitionNameOf(row)}{' '}
          <Text span c="dimmed">
            {row.version && `v${row.version}`}
          </Text>
        </>
      ),
    },
    {
      title: useCommon().status,
      value: ({ status }) => status,
      render: ({ status }) => <StatusBadge status={status} />,
    },
    {
      title: messages.now,
      width: '28%',
      visibleFrom: 'md',
      value: ({ steps, failure }) => [...steps, failure].filter(Boolean).join('; '),
      render: ({ steps, failure }) => (
        <Text lineClamp={1} title={failure ?? undefined}>
          {steps.join(', ')}
          {failure && steps.length > 0 && ' · '}
          <Text span c="red">
            {gistOf(failure)}
          </Text>
        </Text>
      ),
    },
    { title: messages.started, value: ({ startTime }) => startTime, render: (row) => <Time value={row.startTime} /> },
    { title: messages.duration, align: 'right', visibleFrom: 'sm', render: (row) => <Duration {...row} /> },
  ];
}
