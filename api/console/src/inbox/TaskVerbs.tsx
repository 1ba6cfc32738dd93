import { Button } from '@mantine/core';
import { useState } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { api } from '../shell/http';
import { useAction } from '../ui/useAction';
import { flowableTaskUrl, type OfferedTask, requestHref, taskUrl, type TaskVerb } from './api';
import { useMessages } from './messages';
import { VerbDialog } from './VerbDialog';
import { Verbs } from './Verbs';

/** After these the task is someone else's. */
const partings: TaskVerb[] = ['reject', 'return', 'transfer', 'delegate'];

interface Props {
  task: OfferedTask;
  comment?: string;
  onLeave?: () => void;
}

/** All that can be done with a task, besides the answers that have buttons of their own. */
export function TaskVerbs({ task, comment, onLeave }: Props) {
  const t = useMessages();
  const [verb, setVerb] = useState<TaskVerb | null>(null);
  const accept = useAction(() => api.post(`${taskUrl(task.id)}/accept`));
  const actInFlowable = useAction((action: string) => api.post(flowableTaskUrl(task.id), { action }));
  const others = task.actions
    .filter((each) => each !== 'approve' && each !== 'accept')
    .filter((each) => each !== 'reject' || !task.decides);

  function afterwards() {
    if (verb && partings.includes(verb)) onLeave?.();
    // The answer is asked for in a new task, to which the request leads.
    if (verb === 'take-back' && task.instance) navigate(requestHref(task.instance.id));
  }

  return (
    <>
      {task.actions.includes('accept') && (
        <Button variant="light" loading={accept.isPending} onClick={() => accept.mutate()}>
          {task.assignee ? t.verbs.accept : t.verbs.claim}
        </Button>
      )}
      <Verbs
        verbs={others}
        shown={task.actions.includes('approve') ? 0 : 2}
        onChoose={(chosen) =>
          chosen === 'unclaim' || chosen === 'resolve' ? actInFlowable.mutate(chosen) : setVerb(chosen)
        }
      />
      {verb && (
        <VerbDialog
          verb={verb}
          url={taskUrl(task.id)}
          task={task}
          comment={comment}
          onDone={afterwards}
          onClose={() => setVerb(null)}
        />
      )}
    </>
  );
}
