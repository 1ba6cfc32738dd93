import { Tabs } from '@mantine/core';
import type { ReactNode } from 'react';
import { useUrlState } from '../ui/useUrlState';

interface Props {
  /** Of the URL's parameter. */
  name: string;
  tabs: { value: string; label: string; content: ReactNode }[];
  padded?: boolean;
}

/** Only the chosen tab is mounted, so the others fetch nothing. */
export function UrlTabs({ name, tabs, padded }: Props) {
  const [state, setState] = useUrlState({ [name]: '' });
  const chosen = tabs.find(({ value }) => value === state[name]) ?? tabs[0];
  return (
    <Tabs
      value={chosen?.value}
      onChange={(value) => setState({ [name]: value }, { replace: true })}
      keepMounted={false}
    >
      <Tabs.List px={4}>
        {tabs.map(({ value, label }) => (
          <Tabs.Tab key={value} value={value} py={13} px="sm" fw={500}>
            {label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {tabs.map(({ value, content }) => (
        <Tabs.Panel key={value} value={value} p={padded ? 'md' : undefined}>
          {content}
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}
