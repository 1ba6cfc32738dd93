import { NativeSelect, Textarea, TextInput } from '@mantine/core';
import { useMessages } from './messages';
import { type Draft, examples, isBlank, readValue } from './variables';

interface Props {
  draft: Draft;
  onChange: (draft: Draft) => void;
  /** Shows its label, which otherwise only a screen reader gets. */
  labelled?: boolean;
  className?: string;
}

export function TypeInput({ draft, onChange, labelled }: Props) {
  const { type } = useMessages();
  return (
    <NativeSelect
      label={labelled && type}
      aria-label={type}
      data={Object.keys(examples)}
      value={draft.type}
      onChange={({ target }) => onChange({ ...draft, type: target.value })}
    />
  );
}

/** The control that suits the draft's type. */
export function ValueInput({ draft, onChange, labelled, className }: Props) {
  const t = useMessages();
  const { problem } = readValue(draft);
  const input = {
    className,
    label: labelled && t.value,
    'aria-label': t.value,
    value: draft.text,
    onChange: ({ target }: { target: { value: string } }) => onChange({ ...draft, text: target.value }),
    error: problem && !isBlank(draft) && t.problems[problem],
  };
  if (draft.type === 'boolean') return <NativeSelect {...input} data={['false', 'true']} />;
  if (draft.type === 'null') return <TextInput {...input} value="null" disabled />;
  if (draft.type !== 'string' && draft.type !== 'json')
    return <TextInput {...input} placeholder={examples[draft.type]} />;
  return (
    <Textarea
      {...input}
      autosize
      maxRows={14}
      spellCheck={false}
      placeholder={examples[draft.type]}
      styles={{ input: { fontFamily: draft.type === 'json' ? 'var(--mantine-font-family-monospace)' : undefined } }}
    />
  );
}
