import { Text, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useState } from 'react';
import { api } from '../shell/http';
import { FormDialog } from '../ui/FormDialog';
import { Loaded } from '../ui/Loaded';
import { FormFields } from './FormFields';
import { useMessages } from './messages';
import { formUrl, useEntries, useForm } from './properties';
import { VariableEditor } from './VariableEditor';
import { type Draft, readDrafts } from './variables';

interface Props {
  definitionId: string;
  name: string;
  onStarted: (instanceId: string) => void;
  onClose: () => void;
}

/** Starts an instance with its start form, or with typed variables if it has none. */
export function StartDialog({ definitionId, name, onStarted, onClose }: Props) {
  const t = useMessages();
  const form = useForm({ processDefinitionId: definitionId });
  const entries = useEntries(form.data?.formProperties ?? []);
  const [drafts, setDrafts] = useState<Draft[]>([]);
  const [businessKey, setBusinessKey] = useInputState('');
  const variables = readDrafts(drafts);
  const hasForm = entries.properties.length > 0;

  async function start() {
    const request = { processDefinitionId: definitionId, businessKey: businessKey.trim() || undefined };
    const { id } = await (hasForm
      ? api.post<{ id: string }>(formUrl, { ...request, properties: entries.values })
      : api.post<{ id: string }>('/process-api/runtime/process-instances', { ...request, variables }));
    onStarted(id);
  }

  return (
    <FormDialog
      title={t.startOf(name)}
      submit={t.start}
      size="lg"
      disabled={!form.data || !variables}
      onSubmit={start}
      onClose={onClose}
    >
      <Loaded query={form}>
        {() =>
          hasForm ? (
            <FormFields entries={entries} />
          ) : (
            <>
              <Text c="dimmed">{t.noForm}</Text>
              <VariableEditor drafts={drafts} onChange={setDrafts} />
            </>
          )
        }
      </Loaded>
      <TextInput
        label={t.businessKey}
        description={t.businessKeyHint}
        value={businessKey}
        onChange={setBusinessKey}
        maxLength={255}
      />
    </FormDialog>
  );
}
