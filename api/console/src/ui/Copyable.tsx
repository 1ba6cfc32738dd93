import { ActionIcon, CopyButton, Group, Text } from '@mantine/core';
import { IconCheck, IconCopy } from '@tabler/icons-react';
import { useCommon } from './messages';

/** An id or a secret. Browsers offer the clipboard only over HTTPS and on loopback; elsewhere a click selects it. */
export function Copyable({ value }: { value: string }) {
  const common = useCommon();
  return (
    <Group component="span" display="inline-flex" gap={4} wrap="nowrap">
      <Text span ff="monospace" size="xs" style={{ overflowWrap: 'anywhere', userSelect: 'all' }}>
        {value}
      </Text>
      {isSecureContext && (
        <CopyButton value={value}>
          {({ copied, copy }) => (
            <ActionIcon
              variant="subtle"
              color="gray"
              size="sm"
              aria-label={copied ? common.copied : common.copy}
              onClick={copy}
            >
              {copied ? <IconCheck size={14} /> : <IconCopy size={14} />}
            </ActionIcon>
          )}
        </CopyButton>
      )}
    </Group>
  );
}
