import { Group, Paper, SimpleGrid, Text, ThemeIcon } from '@mantine/core';
import { IconAlertTriangle, IconClockExclamation, IconPlayerPlay, IconUser } from '@tabler/icons-react';
import { Link } from 'wouter';
import { openStates, stateColors, type Version } from '../definitions/counts';
import { instancesHref } from '../instances/links';
import { useMessages as useInstanceMessages } from '../instances/messages';
import { useFormat } from '../ui/format';
import { useMessages } from './messages';
import classes from './Overview.module.css';

const icons = { running: IconPlayerPlay, waiting: IconUser, failed: IconAlertTriangle, overdue: IconClockExclamation };

export function Totals({ definitions }: { definitions: Version[] }) {
  const { hints } = useMessages();
  const { states } = useInstanceMessages();
  const format = useFormat();
  return (
    <SimpleGrid cols={{ base: 2, md: 4 }}>
      {openStates.map((state) => {
        const total = definitions.reduce((sum, { counts }) => sum + (counts?.[state] ?? 0), 0);
        const isTrouble = total > 0 && (state === 'failed' || state === 'overdue');
        const Icon = icons[state];
        return (
          <Paper key={state} component={Link} href={instancesHref({ state })} withBorder className={classes.total}>
            <Group justify="space-between" wrap="nowrap">
              <Text fw={600}>{states[state]}</Text>
              <ThemeIcon variant="light" color={stateColors[state]}>
                <Icon size={17} />
              </ThemeIcon>
            </Group>
            <Text fz={30} fw={600} lh={1.3} c={isTrouble ? stateColors[state] : undefined}>
              {format.number(total)}
            </Text>
            <Text c="dimmed" size="xs">
              {hints[state]}
            </Text>
          </Paper>
        );
      })}
    </SimpleGrid>
  );
}
