import { Button, Text } from '@mantine/core';
import { IconPlayerPause, IconPlayerPlay, IconX } from '@tabler/icons-react';
import { useState } from 'react';
import { api, path } from '../shell/http';
import { ReasonDialog } from '../ui/ReasonDialog';
import { useAction } from '../ui/useAction';
import type { Summary } from './instance';
import { useMessages } from './messages';

/** For an instance that has not ended. */
export function InstanceActions({ instance }: { instance: Summary }) {
  const messages = useMessages();
  const [asked, setAsked] = useState<'suspend' | 'cancel'>();
  const act = (verb: string, reason?: string) =>
    api.post(path`/api/v1/instances/${instance.id}/${verb}`, { reason: reason || undefined });
  const resume = useAction(() => act('resume'));
  return (
    <>
      {instance.status === 'SUSPENDED' ? (
        <Button leftSection={<IconPlayerPlay size={16} />} loading={resume.isPending} onClick={() => resume.mutate()}>
          {messages.resume}
        </Button>
      ) : (
        <Button variant="default" leftSection={<IconPlayerPause size={16} />} onClick={() => setAsked('suspend')}>
          {messages.suspend}
        </Button>
      )}
      <Button variant="default" leftSection={<IconX size={16} />} onClick={() => setAsked('cancel')}>
        {messages.cancel}
      </Button>
      {asked && (
        <ReasonDialog
          title={messages[asked]}
          submit={messages[asked]}
          danger={asked === 'cancel'}
          optional={asked === 'suspend'}
          onSubmit={(reason) => act(asked, reason)}
          onClose={() => setAsked(undefined)}
        >
          <Text>{messages[`${asked}Hint`]}</Text>
        </ReasonDialog>
      )}
    </>
  );
}
