import { Alert, Button, Group, Text } from '@mantine/core';
import { Link } from 'wouter';
import { useMe } from '../shell/session';
import { Loaded } from '../ui/Loaded';
import { Page } from '../ui/Page';
import { type History, requestNameOf, taskHref, useTaskName, useHistory } from './api';
import { useMessages } from './messages';
import { RequestView } from './RequestView';
import { RequestVerbs } from './Verbs';

function OwnTasks({ history }: { history: History }) {
  const t = useMessages();
  const taskNameOf = useTaskName();
  const me = useMe();
  return history.tasks
    .filter(({ assignee, endTime }) => assignee === me.id && !endTime)
    .map((task) => (
      <Alert key={task.id} role="status" py="xs">
        <Group justify="space-between" gap="xs">
          <Text>{t.yourTask(taskNameOf(task))}</Text>
          <Button component={Link} href={taskHref(task.id)} size="xs">
            {t.open}
          </Button>
        </Group>
      </Alert>
    ));
}

export function RequestPage({ id }: { id: string }) {
  const t = useMessages();
  const query = useHistory(id);
  return (
    <Page
      title={query.data ? requestNameOf(query.data) : t.request}
      parents={[{ label: t.title, href: '/inbox' }]}
      actions={query.data && <RequestVerbs id={id} />}
    >
      <Loaded query={query}>
        {(history) => (
          <>
            <OwnTasks history={history} />
            <RequestView request={history} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
