import { Alert, Button, Center, Loader, Stack, Text, ThemeIcon } from '@mantine/core';
import { type Icon, IconAlertCircle, IconInbox } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { ApiError } from '../shell/http';
import { useCommon } from './messages';

export function Loading() {
  return (
    <Center p={48} role="status" aria-label={useCommon().loading} data-loading>
      <Loader size="sm" />
    </Center>
  );
}

interface EmptyProps {
  icon?: Icon;
  title?: string;
  hint?: string;
  /** What to do about it, such as a button. */
  children?: ReactNode;
}

export function Empty({ icon: Icon = IconInbox, title, hint, children }: EmptyProps) {
  const common = useCommon();
  return (
    <Stack align="center" ta="center" gap={6} px="md" py={44}>
      <ThemeIcon size={44} radius="xl" variant="light" color="gray" mb={4}>
        <Icon size={22} stroke={1.6} />
      </ThemeIcon>
      <Text fw={600}>{title ?? common.nothing}</Text>
      {hint && (
        <Text c="dimmed" maw={440} mb={6}>
          {hint}
        </Text>
      )}
      {children}
    </Stack>
  );
}

export function useErrorText() {
  const { unreachable } = useCommon();
  return (error: Error) => (error instanceof ApiError && error.status === 0 ? unreachable : error.message);
}

export function Failure({ error, title, onRetry }: { error: Error; title?: string; onRetry?: () => void }) {
  const common = useCommon();
  const errorText = useErrorText();
  return (
    <Alert color="red" icon={<IconAlertCircle />} title={title ?? common.failed}>
      <Text style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>{errorText(error)}</Text>
      {onRetry && (
        <Button variant="default" size="xs" mt="sm" onClick={onRetry}>
          {common.tryAgain}
        </Button>
      )}
    </Alert>
  );
}
