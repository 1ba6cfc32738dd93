import { Anchor, Group, Stack, Text } from '@mantine/core';
import { Link } from 'wouter';
import { useApi } from '../shell/queries';
import { Facts } from '../ui/Facts';
import { Loaded } from '../ui/Loaded';
import { Page } from '../ui/Page';
import { Panel } from '../ui/Panel';
import { Time } from '../ui/Time';
import { Answer } from './Answer';
import { flowableTaskUrl, type OfferedTask, requestHref, requestNameOf, useTaskName, taskUrl } from './api';
import { Countdown, isTicking, TaskStatus } from './badges';
import { Comments } from './Comments';
import { useMessages } from './messages';
import { Person } from './people';
import { RequestView } from './RequestView';
import { TaskVerbs } from './TaskVerbs';

function Work({ task }: { task: OfferedTask }) {
  const t = useMessages();
  const { actions, assignee, delegator, coSignCompleted, coSignTotal, endTime } = task;
  const answers = actions.includes('approve');
  const count =
    coSignTotal && coSignTotal > 1 && !endTime ? (
      <Text c="dimmed">{t.signed(coSignCompleted ?? 0, coSignTotal)}</Text>
    ) : null;
  return (
    <Panel title={answers ? t.yourAnswer : t.task} actions={count}>
      <Stack gap="sm">
        {(!answers || delegator) && (
          <Facts
            facts={[
              [t.holder, assignee ? <Person id={assignee} /> : t.unclaimed],
              [t.delegatedBy, delegator && <Person id={delegator} />],
              [t.finished, endTime && <Time value={endTime} />],
            ]}
          />
        )}
        {answers && <Answer task={task} />}
        {!answers && actions.length > 0 && (
          <Group gap="xs">
            <TaskVerbs task={task} />
          </Group>
        )}
      </Stack>
    </Panel>
  );
}

export function TaskPage({ id }: { id: string }) {
  const t = useMessages();
  const taskNameOf = useTaskName();
  const query = useApi<OfferedTask>(taskUrl(id));
  const shown = query.data;
  return (
    <Page
      title={shown ? taskNameOf(shown) : t.task}
      parents={[{ label: t.title, href: '/inbox' }]}
      badge={shown && (isTicking(shown) ? <Countdown task={shown} /> : <TaskStatus {...shown} />)}
      subtitle={
        shown?.instance && (
          <Anchor component={Link} href={requestHref(shown.instance.id)}>
            {requestNameOf(shown.instance)}
          </Anchor>
        )
      }
    >
      <Loaded query={query}>
        {(task) =>
          task.instance ? (
            <RequestView request={task.instance}>
              <Work task={task} />
            </RequestView>
          ) : (
            <>
              <Work task={task} />
              <Comments url={`${flowableTaskUrl(id)}/comments`} isOpen={!task.endTime} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
