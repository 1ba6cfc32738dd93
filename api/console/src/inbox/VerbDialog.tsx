import { Checkbox, Group, NativeSelect, Radio, Text, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useState } from 'react';
import { api } from '../shell/http';
import { useApi } from '../shell/queries';
import { Loaded } from '../ui/Loaded';
import { ReasonDialog } from '../ui/ReasonDialog';
import type { OfferedTask, RequestVerb, TaskVerb } from './api';
import { useMessages } from './messages';
import { PeopleInput, Person } from './people';

type Verb = TaskVerb | RequestVerb;

/** These take something away from others, who deserve to be told why. */
const grave: Verb[] = ['reject', 'return', 'withdraw', 'terminate'];

function ReturnTarget({
  url,
  hasStarter,
  value,
  onChange,
}: {
  url: string;
  hasStarter: boolean;
  value: string;
  onChange: (target: string) => void;
}) {
  const t = useMessages();
  const query = useApi<{ targets: { id: string; name: string | null }[] }>(`${url}/return-targets`);
  return (
    <Loaded query={query}>
      {({ targets }) => {
        // The first is what the server takes `previous` for.
        const choices = targets.map(({ id, name }) => ({ value: id, label: name ?? id }));
        if (hasStarter && !targets.some(({ id }) => id === 'starter'))
          choices.push({ value: 'starter', label: t.toStarter });
        return (
          <NativeSelect
            label={t.returnTo}
            data={choices}
            value={value}
            onChange={({ target }) => onChange(target.value)}
          />
        );
      }}
    </Loaded>
  );
}

interface Props {
  verb: Verb;
  /** Of the task or the instance. */
  url: string;
  task?: OfferedTask;
  /** What has been typed on the page already. */
  comment?: string;
  /** More of the request's body. */
  more?: object;
  onDone?: () => void;
  onClose: () => void;
}

/** Says what a verb does, and asks for what it takes. */
export function VerbDialog({ verb, url, task, comment, more, onDone, onClose }: Props) {
  const t = useMessages();
  const [people, setPeople] = useState<string[]>([]);
  const [position, setPosition] = useState('parallel');
  const [target, setTarget] = useState('');
  const [until, setUntil] = useInputState('');
  const takesOne = verb === 'transfer' || verb === 'delegate';
  const takesMany = verb === 'add-signer' || verb === 'copy';

  async function send(typed: string) {
    const fields: Partial<Record<Verb, object>> = {
      transfer: { to: people[0] },
      delegate: { to: people[0], until: until ? new Date(until) : undefined },
      'add-signer': { users: people, position },
      'remove-signer': { users: people },
      copy: { users: people },
      return: { target: target || 'previous' },
    };
    await api.post(`${url}/${verb}`, { ...more, ...fields[verb], comment: typed || undefined });
    onDone?.();
  }

  return (
    <ReasonDialog
      title={t.verbs[verb]}
      submit={t.verbs[verb]}
      label={t.comment}
      initial={comment}
      optional={!grave.includes(verb)}
      danger={grave.includes(verb)}
      disabled={(takesOne || takesMany || verb === 'remove-signer') && people.length === 0}
      done={t.done[verb]}
      onSubmit={send}
      onClose={onClose}
    >
      <Text>{t.effects[verb]}</Text>
      {(takesOne || takesMany) && (
        <PeopleInput label={takesOne ? t.to : t.people} single={takesOne} value={people} onChange={setPeople} />
      )}
      {verb === 'delegate' && task?.instance && (
        <TextInput type="datetime-local" label={t.until} value={until} onChange={setUntil} />
      )}
      {verb === 'add-signer' && (
        <Radio.Group label={t.position} value={position} onChange={setPosition}>
          <Group mt={6}>
            {Object.entries(t.positions).map(([value, label]) => (
              <Radio key={value} value={value} label={label} />
            ))}
          </Group>
        </Radio.Group>
      )}
      {verb === 'remove-signer' && (
        <Checkbox.Group label={t.people} value={people} onChange={setPeople}>
          {task?.removableSigners.map((id) => (
            <Checkbox key={id} value={id} label={<Person id={id} />} mt={6} />
          ))}
        </Checkbox.Group>
      )}
      {verb === 'return' && (
        <ReturnTarget url={url} hasStarter={Boolean(task?.instance?.starter)} value={target} onChange={setTarget} />
      )}
    </ReasonDialog>
  );
}
