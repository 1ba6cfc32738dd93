import { TextInput, type TextInputProps } from '@mantine/core';
import dayjs from 'dayjs';
import customParseFormat from 'dayjs/plugin/customParseFormat';

dayjs.extend(customParseFormat);

const letters: Record<string, string> = { yyyy: 'YYYY', dd: 'DD', d: 'D' };

/** Java's pattern as Day.js spells it; null unless it is a whole date in digits, with or without a 24-hour time. */
function formatOf(pattern: string) {
  const fields: string[] = pattern.replace(/'[^']*'/g, ' ').match(/([a-zA-Z])\1*/g) ?? [];
  const isNumeric = fields.every((field) => /^(yyyy|MM?|dd?|HH?|mm|ss)$/.test(field));
  if (!isNumeric || !['y', 'M', 'd'].every((letter) => fields.some((field) => field.startsWith(letter)))) return null;
  return pattern.replace(/'([^']*)'|yyyy|dd?/g, (field, quoted?: string) => letters[field] ?? `[${quoted}]`);
}

interface Props extends Omit<TextInputProps, 'value' | 'onChange'> {
  pattern: string;
  value: string;
  onChange: (text: string) => void;
}

/** The browser's own picker, whose value is given in the model's pattern. A pattern that it cannot serve is typed. */
export function DateField({ pattern, value, onChange, ...input }: Props) {
  const format = formatOf(pattern);
  if (!format) {
    return (
      <TextInput {...input} placeholder={pattern} value={value} onChange={({ target }) => onChange(target.value)} />
    );
  }
  const hasTime = format.includes('H');
  // Uncontrolled, because a year that is half typed does not survive the round trip through the pattern.
  return (
    <TextInput
      {...input}
      type={hasTime ? 'datetime-local' : 'date'}
      step={format.includes('ss') ? 1 : undefined}
      defaultValue={value && dayjs(value, format).format(hasTime ? 'YYYY-MM-DDTHH:mm:ss' : 'YYYY-MM-DD')}
      onChange={({ target }) => onChange(target.value && dayjs(target.value).format(format))}
    />
  );
}
