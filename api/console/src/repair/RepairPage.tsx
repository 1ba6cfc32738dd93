import type { ReactNode } from 'react';
import { Page } from '../ui/Page';
import { PathTabs } from '../ui/PathTabs';
import { useMessages } from './messages';

/** The frame of the area's three lists. */
export function RepairPage({ actions, children }: { actions?: ReactNode; children: ReactNode }) {
  const t = useMessages();
  const tabs = [
    { href: '/repair', label: t.tabs.deadLetters },
    { href: '/repair/bulk', label: t.tabs.bulks },
    { href: '/repair/log', label: t.tabs.log },
  ];
  return (
    <Page title={t.title} actions={actions}>
      <PathTabs tabs={tabs}>{children}</PathTabs>
    </Page>
  );
}
