import { Textarea } from '@mantine/core';
import { useState } from 'react';
import { FormDialog } from '../../ui/FormDialog';
import { readModel } from '../api';
import { parseXml } from '../file/xml';
import { useMessages } from '../messages';

interface Props {
  text: string;
  onApply: (text: string) => void;
  onClose: () => void;
}

/** The whole file, for what the panel has no field for. */
export function SourceDialog({ text, onApply, onClose }: Props) {
  const t = useMessages();
  const [typed, setTyped] = useState(text);

  async function apply() {
    parseXml(typed);
    // The text is sent as UTF-8, whatever a pasted declaration says.
    onApply(await readModel(typed.replace(/^(<\?xml[^>]*encoding=["'])[^"']*/, '$1UTF-8')));
  }

  return (
    <FormDialog
      title={t.sourceTitle}
      submit={t.apply}
      size="80rem"
      disabled={typed === text}
      onSubmit={apply}
      onClose={onClose}
    >
      <Textarea
        aria-label="XML"
        size="xs"
        wrap="off"
        spellCheck={false}
        styles={{ input: { height: '62dvh', fontFamily: 'var(--mantine-font-family-monospace)' } }}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
    </FormDialog>
  );
}
