import { Anchor, Text } from '@mantine/core';
import { Link } from 'wouter';
import { type InstanceFilter, instancesHref } from '../instances/links';
import { useMessages } from '../instances/messages';
import { useMay } from '../shell/session';
import type { Column } from '../ui/DataTable';
import { useFormat } from '../ui/format';
import { openStates, stateColors, type Version } from './counts';

/** A column for each count, in which every number leads to its list. Designers get none. */
export function useCountColumns(filterOf: (version: Version) => InstanceFilter): Column<Version>[] {
  const { states } = useMessages();
  const format = useFormat();
  if (!useMay('operator')) return [];
  return [...openStates, 'completed' as const].map((state) => ({
    title: states[state],
    align: 'right',
    width: 104,
    render(version) {
      const count = version.counts?.[state];
      if (!count) return <Text c="dimmed">0</Text>;
      const look = state === 'failed' || state === 'overdue' ? { c: stateColors[state], fw: 700 } : { fw: 500 };
      return (
        <Anchor component={Link} href={instancesHref({ ...filterOf(version), state })} {...look}>
          {format.number(count)}
        </Anchor>
      );
    },
  }));
}
