import { Button, Group, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { api, path } from '../shell/http';
import { useApi } from '../shell/queries';
import { useCommon } from '../ui/messages';
import {
  type Action,
  type Groups,
  groupsUrl,
  type Order,
  type Preview,
  rewind,
  useNodes,
  useRewindTargets,
} from './api';
import { useMessages } from './messages';
import { icons } from './RepairButtons';
import { RepairDialog } from './RepairDialog';
import { RewindPreview } from './RewindPreview';

interface Props {
  /** Of a running instance. */
  instanceId: string;
  /** As drawn. */
  nodeId: string;
  /** Given the nodes to highlight while a rewind is previewed, and then null. A state's setter will do. */
  onPreview?: (preview: Preview | null) => void;
}

/** The repairs that apply to one node. A rewind is previewed in place, so that the diagram stays in sight. */
export function NodeRepairs({ instanceId, nodeId, onPreview }: Props) {
  const t = useMessages();
  const common = useCommon();
  const [action, setAction] = useState<Action | null>(null);
  const [previewed, setPreviewed] = useState<{ allBranches: boolean } | null>(null);
  const node = useNodes(instanceId).data?.nodes.find(({ id }) => id === nodeId);
  const isTarget = useRewindTargets(instanceId).data?.targets.some(({ id }) => id === nodeId);
  // Only tasks have a status, but an event or a gateway can fail too.
  const groups = useApi<Groups>(groupsUrl, { processInstanceId: instanceId, size: 1000 }).data?.data;
  const hasFailed = node?.status === 'ERROR' || groups?.some((group) => group.nodeId === nodeId);

  async function repair(order: Order) {
    if (order.action === 'rewind') await rewind(instanceId, order);
    else await api.post(path`/api/v1/instances/${instanceId}/nodes/${nodeId}/${order.action}`, order);
    setPreviewed(null);
  }

  const button = (kind: Action, label: string, onClick: () => void, variant = 'default') => {
    const Icon = icons[kind];
    return (
      <Button size="xs" variant={variant} leftSection={<Icon size={15} />} onClick={onClick}>
        {label}
      </Button>
    );
  };

  return (
    <>
      {hasFailed && button('retry', t.verbs.retry, () => setAction('retry'), 'filled')}
      {hasFailed && button('force-pass', t.verbs['force-pass'], () => setAction('force-pass'))}
      {isTarget && button('rewind', t.rewindHere, () => setPreviewed(previewed ? null : { allBranches: false }))}
      {isTarget && previewed && (
        <Stack gap="xs" w="100%">
          <Text c="dimmed">{t.effects.rewind}</Text>
          <RewindPreview
            instanceId={instanceId}
            target={nodeId}
            allBranches={previewed.allBranches}
            onAllBranches={(allBranches) => setPreviewed({ allBranches })}
            onPreview={onPreview}
          />
          <Group gap="xs" justify="flex-end">
            <Button size="xs" variant="default" onClick={() => setPreviewed(null)}>
              {common.cancel}
            </Button>
            <Button size="xs" color="red" onClick={() => setAction('rewind')}>
              {t.verbs.rewind}…
            </Button>
          </Group>
        </Stack>
      )}
      {action && (
        <RepairDialog
          action={action}
          subject={node?.name ?? nodeId}
          instanceId={instanceId}
          chosen={{ nodeId, ...previewed }}
          onSubmit={repair}
          onClose={() => setAction(null)}
        />
      )}
    </>
  );
}
