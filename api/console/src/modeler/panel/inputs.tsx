import { Autocomplete, Checkbox, type InputWrapperProps, Select, Textarea, TextInput } from '@mantine/core';
import { type ChangeEvent, useRef, useState } from 'react';
import { type Part, partOf } from '../editor/model';
import type { ChoiceField, FlagField, TextField, ValueField } from '../properties/fields';
import { writeField } from '../properties/sheet';
import { useWords, type Words } from '../words';
import { useSubject } from './subject';

interface Props<Field> {
  field: Field;
  part: Part;
}

const MAX_SUGGESTIONS = 20;
const MAX_LINES = 16;
const HINT_BELOW: InputWrapperProps['inputWrapperOrder'] = ['label', 'input', 'error', 'description'];

function useField({ field, part }: Props<ValueField>) {
  const say = useWords();
  const { editor, element } = useSubject();
  return {
    value: field.binding.read(part),
    write: (value: string, typing?: object) =>
      editor.edit(element, (change) => writeField(partOf(element), field, part, value, change), typing),
    common: { size: 'xs', label: say(field.label), description: field.hint && say(field.hint) },
  };
}

/** What has been typed, and what the model made of it. It is shown for as long as the model still has that. */
interface Typed {
  text: string;
  stored: string;
  fault?: Words;
}

export function TextFieldInput({ field, part }: Props<TextField>) {
  const say = useWords();
  const { value, write, common } = useField({ field, part });
  const [lastTyped, setTyped] = useState<Typed>();
  const visit = useRef({});
  const typed = lastTyped?.stored === value ? lastTyped : undefined;

  function type(text: string) {
    const fault = field.fault?.(text, part);
    if (!fault && text !== value) write(text, visit.current);
    setTyped({ text, stored: field.binding.read(part), fault });
  }

  function leave() {
    visit.current = {};
    setTyped(undefined);
  }

  const props = {
    ...common,
    value: typed?.text ?? value,
    error: typed?.fault && say(typed.fault),
    placeholder: field.example,
    inputWrapperOrder: HINT_BELOW,
    spellCheck: false,
    styles: field.code ? { input: { fontFamily: 'var(--mantine-font-family-monospace)' } } : undefined,
    onBlur: leave,
  };
  const onChange = (event: ChangeEvent<{ value: string }>) => type(event.target.value);
  // An input of one line would drop the line breaks of another tool's value.
  if (field.lines || value.includes('\n')) {
    return <Textarea {...props} autosize minRows={field.lines} maxRows={MAX_LINES} onChange={onChange} />;
  }
  if (!field.suggestions) return <TextInput {...props} onChange={onChange} />;
  const data = [...new Set(field.suggestions(part))].filter((each) => each !== value);
  return <Autocomplete {...props} data={data} limit={MAX_SUGGESTIONS} onChange={type} />;
}

export function FlagInput({ field, part }: Props<FlagField>) {
  const { value, write, common } = useField({ field, part });
  const fallback = field.fallback?.(part) ?? false;
  return (
    <Checkbox
      {...common}
      radius="sm"
      checked={value ? /^(true|1)$/i.test(value.trim()) : fallback}
      // Only `false` is left out, because other tools assume it.
      onChange={({ target: { checked } }) => write(checked || fallback ? String(checked) : '')}
    />
  );
}

export function ChoiceInput({ field, part }: Props<ChoiceField>) {
  const say = useWords();
  const { value: written, write, common } = useField({ field, part });
  const value = written === field.implied ? '' : written;
  const options = field.options(part);
  const data = Object.entries(options).map(([key, label]) => ({ value: key, label: say(label) }));
  if (value && !Object.hasOwn(options, value)) data.push({ value, label: value });
  return (
    <Select
      {...common}
      data={data}
      value={data.some((option) => option.value === value) ? value : null}
      allowDeselect={false}
      onChange={(chosen) => chosen !== null && chosen !== value && write(chosen)}
    />
  );
}
