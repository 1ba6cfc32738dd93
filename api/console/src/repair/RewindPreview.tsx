import { Badge, Checkbox, Group, Paper, Stack } from '@mantine/core';
import { useEffect } from 'react';
import { Facts } from '../ui/Facts';
import { Loaded } from '../ui/Loaded';
import { type Preview, useNodes, usePreview } from './api';
import { useMessages } from './messages';

const openStatuses = ['RUNNING', 'WAITING_USER', 'WAITING_CALLBACK', 'SUSPENDED', 'ERROR'];

interface Props {
  instanceId: string;
  target: string;
  allBranches: boolean;
  onAllBranches: (allBranches: boolean) => void;
  /** Given each preview, and null once there is none. It must not change between renders. */
  onPreview?: (preview: Preview | null) => void;
}

/** What a rewind would cancel, undo and leave alone, from a dry run. */
export function RewindPreview({ instanceId, target, allBranches, onAllBranches, onPreview }: Props) {
  const t = useMessages();
  const query = usePreview(instanceId, target, allBranches);
  const nodes = new Map(useNodes(instanceId).data?.nodes.map((node) => [node.id, node]));
  useEffect(() => {
    onPreview?.(query.data ?? null);
    return () => onPreview?.(null);
  }, [onPreview, query.data]);

  const isOpen = (id: string) => openStatuses.includes(nodes.get(id)?.status ?? '');
  const badges = (ids: string[], color: string) =>
    ids.length > 0 && (
      <Group component="span" gap={4}>
        {ids.map((id) => (
          <Badge key={id} component="span" color={color}>
            {nodes.get(id)?.name ?? id}
          </Badge>
        ))}
      </Group>
    );

  return (
    <Paper withBorder p="sm" bg="var(--sluice-subtle)">
      <Loaded query={query}>
        {({ reset, kept, failed }) => (
          <Stack gap="sm">
            <Facts
              facts={[
                [t.preview.cancelled, badges(reset.filter(isOpen), 'red')],
                [
                  t.preview.reset,
                  badges(
                    reset.filter((id) => !isOpen(id)),
                    'orange',
                  ),
                ],
                [t.preview.kept, badges(kept, 'blue')],
                [t.preview.failed, badges(failed, 'gray')],
              ]}
            />
            {(allBranches || kept.length + failed.length > 0) && (
              <Checkbox
                label={t.allBranches}
                checked={allBranches}
                onChange={({ target }) => onAllBranches(target.checked)}
              />
            )}
          </Stack>
        )}
      </Loaded>
    </Paper>
  );
}
