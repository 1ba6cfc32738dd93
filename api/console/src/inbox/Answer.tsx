import { Button, Group, Stack, Text, Textarea } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { type FormEvent, useState } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { FormFields } from '../forms/FormFields';
import { useEntries, useForm } from '../forms/properties';
import { VariableEditor } from '../forms/VariableEditor';
import { type Draft, readDrafts } from '../forms/variables';
import { api } from '../shell/http';
import { useApi } from '../shell/queries';
import { Loaded } from '../ui/Loaded';
import { Failure } from '../ui/states';
import { useAction } from '../ui/useAction';
import { flowableTaskUrl, type OfferedTask, taskUrl } from './api';
import classes from './Inbox.module.css';
import { useMessages } from './messages';
import { useVariables } from './RequestFacts';
import { TaskVerbs } from './TaskVerbs';
import { VerbDialog } from './VerbDialog';

/** Where the model asks for it in a field, the buttons answer in its place. */
const verdictField = 'approved';

const leave = () => navigate('/inbox');

function useAnswerForm(task: OfferedTask) {
  const query = useForm({ taskId: task.id }, Boolean(task.instance));
  const all = query.data?.formProperties ?? [];
  const asksVerdict =
    task.decides && all.some(({ id, type, writable }) => id === verdictField && type === 'boolean' && writable);
  const entries = useEntries(all.filter(({ id }) => !asksVerdict || id !== verdictField));
  function formFor(approved: boolean) {
    // A rejection needs no required field.
    if (all.length === 0 || !(approved || entries.isComplete)) return undefined;
    const form = Object.fromEntries(entries.values.map(({ id, value }) => [id, value]));
    return asksVerdict ? { ...form, [verdictField]: String(approved) } : form;
  }
  return { query, entries, formFor };
}

/** The form and the buttons of a task that is the person's to answer. */
export function Answer({ task }: { task: OfferedTask }) {
  const t = useMessages();
  const { query, entries, formFor } = useAnswerForm(task);
  const description = useApi<{ description: string | null }>(flowableTaskUrl(task.id)).data?.description;
  const [comment, setComment] = useInputState('');
  const [isRejecting, setRejecting] = useState(false);
  const [drafts, setDrafts] = useState<Draft[]>([]);
  const variables = readDrafts(drafts);
  const known = useVariables(task.resubmits ? task.instance : null).data;

  const verb = task.resubmits ? 'resubmit' : task.decides ? 'approve' : 'complete';
  async function send() {
    await api.post(`${taskUrl(task.id)}/approve`, {
      comment: comment.trim() || undefined,
      form: formFor(true),
      variables,
    });
    leave();
  }
  const approve = useAction(send, { done: t.done[verb], showsError: true });
  function submit(event: FormEvent) {
    event.preventDefault();
    approve.mutate();
  }

  return (
    <Stack component="form" gap="sm" onSubmit={submit}>
      {task.resubmits ? (
        <Text>{t.resubmitHint}</Text>
      ) : (
        description && <Text style={{ whiteSpace: 'pre-wrap' }}>{description}</Text>
      )}
      {task.instance && <Loaded query={query}>{() => <FormFields entries={entries} />}</Loaded>}
      {task.resubmits && query.data?.formProperties.length === 0 && (
        <VariableEditor drafts={drafts} onChange={setDrafts} known={known} addLabel={t.changeValue} />
      )}
      <Textarea
        label={t.comment}
        autosize
        minRows={2}
        maxRows={8}
        maxLength={2000}
        value={comment}
        onChange={setComment}
      />
      {approve.error && <Failure error={approve.error} />}
      <Group gap="xs" className={classes.answers}>
        <Button
          type="submit"
          color={task.decides ? 'green' : undefined}
          loading={approve.isPending}
          disabled={!variables || (Boolean(task.instance) && !query.data)}
        >
          {t.verbs[verb]}
        </Button>
        {task.decides && task.actions.includes('reject') && (
          <Button color="red" variant="light" onClick={() => setRejecting(true)}>
            {t.verbs.reject}
          </Button>
        )}
        <TaskVerbs task={task} comment={comment} onLeave={leave} />
      </Group>
      {isRejecting && (
        <VerbDialog
          verb="reject"
          url={taskUrl(task.id)}
          comment={comment}
          more={{ form: formFor(false) }}
          onDone={leave}
          onClose={() => setRejecting(false)}
        />
      )}
    </Stack>
  );
}
