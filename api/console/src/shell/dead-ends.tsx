import { Button, Stack, Text, ThemeIcon, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { type Icon, IconAlertTriangle, IconLock, IconMapQuestion } from '@tabler/icons-react';
import { Component, type ReactNode } from 'react';
import { Link } from 'wouter';
import { useMessages } from './messages';
import type { Privilege } from './session';

function DeadEnd({ icon: Icon, title, hint, action }: { icon: Icon; title: string; hint: string; action?: ReactNode }) {
  const t = useMessages();
  useDocumentTitle(`${title} · Sluice`);
  return (
    <Stack align="center" ta="center" gap="sm" pt="20vh">
      <ThemeIcon size={56} radius="xl" variant="light">
        <Icon size={28} stroke={1.6} />
      </ThemeIcon>
      <Title>{title}</Title>
      <Text c="dimmed" maw={440} mb="xs">
        {hint}
      </Text>
      {action ?? (
        <Button component={Link} href="/" variant="default">
          {t.home}
        </Button>
      )}
    </Stack>
  );
}

export function NotFound() {
  const t = useMessages();
  return <DeadEnd icon={IconMapQuestion} title={t.notFound} hint={t.notFoundHint} />;
}

export function Forbidden({ needs }: { needs: Privilege }) {
  const t = useMessages();
  return <DeadEnd icon={IconLock} title={t.forbidden} hint={t.forbiddenHint(needs)} />;
}

function Crashed({ error }: { error: Error }) {
  const t = useMessages();
  const reload = <Button onClick={() => location.reload()}>{t.reload}</Button>;
  return <DeadEnd icon={IconAlertTriangle} title={t.crashed} hint={error.message} action={reload} />;
}

/** Keeps the navigation working when a page throws, or its code is gone because the server was upgraded. */
export class CrashBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  render() {
    return this.state.error ? <Crashed error={this.state.error} /> : this.props.children;
  }
}
