import { type ChangeEvent, useState } from 'react';

/** The texts of a form, and for each the props of its input. */
export function useFields<Name extends string>(initial: Record<Name, string | null | undefined>) {
  const [values, setValues] = useState(initial);
  const field = (name: Name) => ({
    value: values[name] ?? '',
    onChange: (change: string | ChangeEvent<HTMLInputElement>) =>
      setValues((old) => ({ ...old, [name]: typeof change === 'string' ? change : change.target.value })),
  });
  return [values, field] as const;
}
