import { Checkbox, Input, NativeSelect, Text, Textarea, TextInput } from '@mantine/core';
import { DateField } from './DateField';
import { useMessages } from './messages';
import type { Entries, FormProperty } from './properties';

interface FieldProps {
  property: FormProperty;
  text: string;
  onChange: (text: string) => void;
}

function ReadOnly({ property: { id, name, type, enumValues }, text }: Omit<FieldProps, 'onChange'>) {
  const { yes, no } = useMessages();
  const truth = text === 'true' ? yes : no;
  return (
    <Input.Wrapper label={name ?? id} labelElement="div">
      <Text style={{ whiteSpace: 'pre-wrap' }}>
        {type === 'boolean' ? truth : (enumValues.find((each) => each.id === text)?.name ?? (text || '–'))}
      </Text>
    </Input.Wrapper>
  );
}

function Field({ property, text, onChange }: FieldProps) {
  const { choose } = useMessages();
  const { id, name, type, required, datePattern, enumValues } = property;
  const label = name ?? id;
  const input = {
    label,
    required,
    value: text,
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  switch (type) {
    case 'boolean':
      return (
        <Checkbox label={label} checked={text === 'true'} onChange={({ target }) => onChange(String(target.checked))} />
      );
    case 'enum': {
      const choices = enumValues.map((each) => ({ value: each.id, label: each.name ?? each.id }));
      return <NativeSelect {...input} data={[{ value: '', label: choose }, ...choices]} />;
    }
    case 'long':
    case 'double':
      return <TextInput {...input} type="number" step={type === 'long' ? 1 : 'any'} />;
    case 'date':
      return <DateField {...input} pattern={datePattern ?? ''} onChange={onChange} />;
    default:
      return <Textarea {...input} autosize maxRows={10} />;
  }
}

/** The fields of `useEntries`, for a Stack within a form element, which lets the browser check them. */
export function FormFields({ entries }: { entries: Entries }) {
  return entries.properties.map((property) => {
    const field = { property, text: entries.textOf(property) };
    return property.writable ? (
      <Field key={property.id} {...field} onChange={(text) => entries.set(property.id, text)} />
    ) : (
      <ReadOnly key={property.id} {...field} />
    );
  });
}
