import { Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { FormDialog } from '../../ui/FormDialog';
import { deploy } from '../api';
import type { Draft } from '../drafts';
import { useVerdict } from '../findings/findings';
import { useMessages } from '../messages';
import { urlOf, useDrafts } from '../useDrafts';

/** The server takes only these endings for a model. */
const deployableName = (name: string) =>
  /\.(bpmn|bpmn20\.xml)$/i.test(name) ? name : `${name.replace(/\.(xml|bpmn2)$/i, '')}.bpmn20.xml`;

/** Afterwards the modeler shows the new definition, and the draft is gone. */
export function DeployDialog({ draft, tenantId, onClose }: { draft: Draft; tenantId?: string; onClose: () => void }) {
  const t = useMessages();
  const drafts = useDrafts();
  const [fileName, setFileName] = useState(deployableName(draft.fileName));
  const { data: verdict } = useVerdict(draft.text);
  const problems = verdict?.problems.length ?? 0;

  async function submit() {
    const definitions = await deploy(deployableName(fileName), draft.text, tenantId);
    drafts.remove(draft.key);
    if (definitions[0]) navigate(urlOf({ key: definitions[0].id, isOfDefinition: true }), { replace: true });
    return definitions.map(({ name, key, version }) => t.deployed(name ?? key, version)).join('\n');
  }

  return (
    <FormDialog
      title={t.deployTitle}
      submit={t.deploy}
      disabled={problems > 0}
      onSubmit={submit}
      done={String}
      onClose={onClose}
    >
      {verdict && (
        <Text c={problems > 0 ? 'red' : undefined}>
          {problems > 0 ? t.fixFirst(problems) : t.deployHint(verdict.processes.join(', '))}
        </Text>
      )}
      <TextInput
        label={t.fileName}
        required
        data-autofocus
        value={fileName}
        onChange={(event) => setFileName(event.target.value)}
      />
    </FormDialog>
  );
}
