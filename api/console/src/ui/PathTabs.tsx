import { Tabs } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';

interface Props {
  tabs: { href: string; label: ReactNode }[];
  /** The content of the tab at the present path. */
  children: ReactNode;
}

/** Tabs that are pages of their own. */
export function PathTabs({ tabs, children }: Props) {
  const [location, navigate] = useLocation();
  const current = location.replace(/\/$/, '');
  return (
    <Tabs value={current} onChange={(href) => navigate(href ?? current)}>
      <Tabs.List mb="md">
        {tabs.map(({ href, label }) => (
          <Tabs.Tab key={href} value={href} px={{ base: 10, sm: 'md' }}>
            {label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Tabs.Panel value={current}>{children}</Tabs.Panel>
    </Tabs>
  );
}
