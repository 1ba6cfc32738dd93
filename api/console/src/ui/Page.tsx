import { Anchor, Box, Group, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { Fragment, type ReactNode } from 'react';
import { Link } from 'wouter';
import { useCommon } from './messages';

interface Props {
  title: string;
  /** Beside the title, such as a status. */
  badge?: ReactNode;
  subtitle?: ReactNode;
  /** The pages above this one. */
  parents?: { label: string; href: string }[];
  actions?: ReactNode;
  /** Makes the page as high as the window, for a child with `flex={1}`. */
  fill?: boolean;
  children: ReactNode;
}

const windowHeight = 'calc(100dvh - var(--app-shell-header-offset, 0px) - 2 * var(--app-shell-padding))';

/** The frame of every view: its heading, the window's title, and its children in a column. */
export function Page({ title, badge, subtitle, parents, actions, fill, children }: Props) {
  const common = useCommon();
  useDocumentTitle(`${title} · Sluice`);
  return (
    <Stack h={fill ? windowHeight : undefined}>
      <Group justify="space-between" mih={36}>
        <Box miw={0} flex="1 1 16rem" style={{ overflowWrap: 'anywhere' }}>
          {parents && (
            <Group component="nav" aria-label={common.breadcrumbs} gap={6} mb={2}>
              {parents.map(({ label, href }) => (
                <Fragment key={href}>
                  <Anchor component={Link} href={href} c="dimmed">
                    {label}
                  </Anchor>
                  <Text c="dimmed" aria-hidden>
                    /
                  </Text>
                </Fragment>
              ))}
            </Group>
          )}
          <Group gap="sm">
            <Title>{title}</Title>
            {badge}
          </Group>
          {subtitle && (
            <Text component="div" c="dimmed" mt={2}>
              {subtitle}
            </Text>
          )}
        </Box>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {children}
    </Stack>
  );
}
