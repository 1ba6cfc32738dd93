import { Button, Group, Text } from '@mantine/core';
import { Dropzone } from '@mantine/dropzone';
import { IconUpload } from '@tabler/icons-react';
import { useRef, useState } from 'react';
import type { Column } from '../ui/DataTable';
import { Loaded } from '../ui/Loaded';
import { Page } from '../ui/Page';
import { Time } from '../ui/Time';
import { Counting } from './Counting';
import { useDefinitions, type Version } from './counts';
import { DefinitionTable } from './DefinitionTable';
import { DeployDialog } from './DeployDialog';
import { useMessages } from './messages';

export function DefinitionsPage() {
  const messages = useMessages();
  const query = useDefinitions();
  const choose = useRef<() => void>(null);
  const [dropped, setDropped] = useState<{ file: File; key: number }[]>([]);
  const details: Column<Version>[] = [
    { title: messages.version, value: ({ version }) => `v${version}`, width: 80 },
    { title: messages.deployed, render: (row) => <Time value={row.deployTime} relative />, visibleFrom: 'md' },
  ];

  return (
    <Page
      title={messages.title}
      badge={<Counting answer={query.data} />}
      actions={
        <Button leftSection={<IconUpload size={16} />} onClick={() => choose.current?.()}>
          {messages.deploy}
        </Button>
      }
    >
      <Dropzone
        openRef={choose}
        radius="md"
        inputProps={{ 'aria-label': messages.drop }}
        onDrop={(files) => setDropped(files.map((file, key) => ({ file, key })))}
      >
        <Group justify="center" gap="xs" c="dimmed" mih={28}>
          <IconUpload size={18} />
          <Text>{messages.drop}</Text>
        </Group>
      </Dropzone>
      <Loaded query={query}>
        {({ definitions }) => <DefinitionTable definitions={definitions} details={details} />}
      </Loaded>
      {dropped[0] && (
        <DeployDialog key={dropped[0].key} file={dropped[0].file} onClose={() => setDropped(dropped.slice(1))} />
      )}
    </Page>
  );
}
