import { Anchor, Group, ScrollArea, Stack, Text } from '@mantine/core';
import { IconFile } from '@tabler/icons-react';
import { useApi } from '../../shell/queries';
import { useFormat } from '../../ui/format';
import { Loaded } from '../../ui/Loaded';
import { useMessages } from '../messages';

interface Listing {
  files: { name: string; encodedName: string; size: number }[];
}

function Side({ nodeUrl, side }: { nodeUrl: string; side: 'input' | 'output' }) {
  const messages = useMessages();
  const format = useFormat();
  const url = `${nodeUrl}/files/${side}`;
  return (
    <div>
      <Text fw={600} mb={4}>
        {messages.sides[side]}
      </Text>
      <Loaded query={useApi<Listing>(url)}>
        {({ files }) => (
          <ScrollArea.Autosize mah={220}>
            {files.length === 0 && <Text c="dimmed">{messages.nothing}</Text>}
            {files.map(({ name, encodedName, size }) => (
              <Group key={encodedName} gap={6} py={2} wrap="nowrap">
                <IconFile size={15} stroke={1.5} />
                <Anchor href={`${url}/${encodedName}`} download flex={1} style={{ overflowWrap: 'anywhere' }}>
                  {name}
                </Anchor>
                <Text c="dimmed">{format.bytes(size)}</Text>
              </Group>
            ))}
          </ScrollArea.Autosize>
        )}
      </Loaded>
    </div>
  );
}

export function NodeFiles({ nodeUrl }: { nodeUrl: string }) {
  return (
    <Stack gap="sm">
      <Side nodeUrl={nodeUrl} side="input" />
      <Side nodeUrl={nodeUrl} side="output" />
    </Stack>
  );
}
