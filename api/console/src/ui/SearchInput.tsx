import { TextInput, type TextInputProps } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { useState } from 'react';

const pauseMs = 250;

interface Props extends Omit<TextInputProps, 'value' | 'onChange' | 'label'> {
  /** Also the placeholder. */
  label: string;
  value: string;
  onChange: (value: string) => void;
}

/** A filter that reports its text when the typing pauses. */
export function SearchInput({ label, value, onChange, ...input }: Props) {
  const [typed, setTyped] = useState<string | null>(null);
  const report = useDebouncedCallback((text: string) => {
    onChange(text);
    setTyped(null);
  }, pauseMs);
  return (
    <TextInput
      type="search"
      aria-label={label}
      placeholder={label}
      leftSection={<IconSearch size={16} />}
      w={260}
      maw="100%"
      value={typed ?? value}
      onChange={({ target }) => {
        setTyped(target.value);
        report(target.value);
      }}
      {...input}
    />
  );
}
