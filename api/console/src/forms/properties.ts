// The forms that start events and user tasks declare with `formProperty`.
import { useState } from 'react';
import { useApi } from '../shell/queries';

export interface FormProperty {
  id: string;
  name: string | null;
  type: string | null;
  value: string | null;
  writable: boolean;
  required: boolean;
  /** In the letters of Java's SimpleDateFormat. */
  datePattern: string | null;
  enumValues: { id: string; name: string | null }[];
}

export const formUrl = '/process-api/form/form-data';

export const useForm = (of: { taskId: string } | { processDefinitionId: string }, enabled = true) =>
  useApi<{ formProperties: FormProperty[] }>(formUrl, of, { enabled });

/** What has been typed into a form, over the values that it came with. */
export function useEntries(properties: FormProperty[]) {
  const [typed, setTyped] = useState(new Map<string, string>());
  const textOf = ({ id, value, type }: FormProperty) => typed.get(id) ?? value ?? (type === 'boolean' ? 'false' : '');
  const writable = properties.filter((property) => property.writable);
  return {
    properties,
    textOf,
    set: (id: string, text: string) => setTyped((earlier) => new Map(earlier).set(id, text)),
    /** To be sent. An empty field is null. */
    values: writable.map((property) => ({ id: property.id, value: textOf(property) || null })),
    isComplete: writable.every((property) => !property.required || textOf(property)),
  };
}

export type Entries = ReturnType<typeof useEntries>;
