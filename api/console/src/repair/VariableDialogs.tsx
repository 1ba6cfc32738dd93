// An operator's changes to the variables of a running instance, which are logged as repairs.
import { Group, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { TypeInput, ValueInput } from '../forms/ValueInput';
import { blankDraft, draftOf, readDrafts, type Variable } from '../forms/variables';
import { api, path } from '../shell/http';
import { useCommon } from '../ui/messages';
import { ReasonDialog } from '../ui/ReasonDialog';
import { useMessages } from './messages';

interface Props {
  instanceId: string;
  /** For a variable that is local to an execution. */
  executionId?: string;
  onClose: () => void;
}

const change = ({ instanceId, executionId }: Props, body: object) =>
  api.post(path`/api/v1/instances/${instanceId}/variables`, { ...body, executionId });

/** Adds one if there is no `variable`. Offer it only for those that are `isEditable`. */
export function EditVariableDialog({ variable, ...place }: Props & { variable?: Variable }) {
  const t = useMessages();
  const common = useCommon();
  const [draft, setDraft] = useState(variable ? draftOf(variable) : blankDraft);
  const variables = readDrafts([draft]);
  return (
    <ReasonDialog
      title={variable ? t.editVariable(variable.name) : t.addVariable}
      size="lg"
      disabled={!variables?.length}
      onSubmit={(reason) => change(place, { variables, reason })}
      onClose={place.onClose}
    >
      <Group grow align="start">
        <TextInput
          label={common.name}
          value={draft.name}
          readOnly={Boolean(variable)}
          onChange={({ target }) => setDraft({ ...draft, name: target.value })}
          data-autofocus
        />
        <TypeInput draft={draft} onChange={setDraft} labelled />
      </Group>
      <ValueInput draft={draft} onChange={setDraft} labelled />
    </ReasonDialog>
  );
}

export function RemoveVariableDialog({ name, ...place }: Props & { name: string }) {
  const t = useMessages();
  return (
    <ReasonDialog
      title={t.removeVariable(name)}
      submit={useCommon().remove}
      danger
      onSubmit={(reason) => change(place, { remove: [name], reason })}
      onClose={place.onClose}
    >
      <Text>{t.removal}</Text>
    </ReasonDialog>
  );
}
