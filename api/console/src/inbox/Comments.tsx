import { Button, Group, Stack, Text, Textarea } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { FormEvent } from 'react';
import { api } from '../shell/http';
import { useApi } from '../shell/queries';
import { Loaded } from '../ui/Loaded';
import { Panel } from '../ui/Panel';
import { Time } from '../ui/Time';
import { useAction } from '../ui/useAction';
import classes from './Inbox.module.css';
import { useMessages } from './messages';
import { Person } from './people';

interface Comment {
  id: string;
  author: string | null;
  message: string;
  time: string;
}

/** `url` is that of an instance's comments, or of a task's. */
export function Comments({ url, isOpen }: { url: string; isOpen: boolean }) {
  const t = useMessages();
  const query = useApi<Comment[]>(url);
  const [message, setMessage] = useInputState('');
  const add = useAction(() => api.post(url, { message: message.trim() }));
  function submit(event: FormEvent) {
    event.preventDefault();
    add.mutate(undefined, { onSuccess: () => setMessage('') });
  }

  return (
    <Panel title={t.comments}>
      <Stack gap="sm">
        <Loaded query={query}>
          {(comments) =>
            comments.length === 0
              ? !isOpen && <Text c="dimmed">{t.noComments}</Text>
              : comments
                  .toSorted((a, b) => a.time.localeCompare(b.time))
                  .map(({ id, author, message, time }) => (
                    <div key={id}>
                      <Group gap="xs">
                        <Text fw={500}>{author ? <Person id={author} /> : t.system}</Text>
                        <Text size="xs" c="dimmed">
                          <Time value={time} relative />
                        </Text>
                      </Group>
                      <div className={classes.quote}>{message}</div>
                    </div>
                  ))
          }
        </Loaded>
        {isOpen && (
          <form onSubmit={submit}>
            <Group gap="xs" align="end" wrap="nowrap">
              <Textarea
                flex={1}
                aria-label={t.writeComment}
                placeholder={t.writeComment}
                autosize
                maxRows={8}
                value={message}
                onChange={setMessage}
              />
              <Button type="submit" variant="default" disabled={!message.trim()} loading={add.isPending}>
                {t.send}
              </Button>
            </Group>
          </form>
        )}
      </Stack>
    </Panel>
  );
}
