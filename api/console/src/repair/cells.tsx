import { Anchor, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { path } from '../shell/http';
import type { Place } from './api';

export function InstanceLink({
  processInstanceId: id,
  businessKey,
}: {
  processInstanceId: string | null;
  businessKey?: string | null;
}) {
  if (!id) return '–';
  return (
    <Anchor
      component={Link}
      href={path`/instances/${id}`}
      display="block"
      w="fit-content"
      {...(!businessKey && { ff: 'monospace', size: 'xs' })}
    >
      {businessKey ?? id}
    </Anchor>
  );
}

export const nodeNameOf = ({ nodeName, nodeId }: Place) => nodeName ?? nodeId;
export const processNameOf = ({ processName, processDefinitionKey }: Place) => processName ?? processDefinitionKey;

export function Aside({ children }: { children: ReactNode }) {
  return (
    <Text size="xs" c="dimmed">
      {children}
    </Text>
  );
}
