import { Box, Group, Paper, type PaperProps, Title } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props extends PaperProps {
  title?: ReactNode;
  /** At the right of the title. With no title they fill the bar, as filters do. */
  actions?: ReactNode;
  /** Without padding, for a table or a diagram. */
  flush?: boolean;
  children: ReactNode;
}

/** A card on the page. */
export function Panel({ title, actions, flush, children, ...paper }: Props) {
  return (
    <Paper component="section" withBorder miw={0} style={{ overflow: 'clip' }} {...paper}>
      {(title ?? actions) && (
        <Group px="md" py={10} mih={48} gap="xs" style={{ borderBottom: '1px solid var(--sluice-border)' }}>
          {title && (
            <Title order={2} mr="auto">
              {title}
            </Title>
          )}
          {actions}
        </Group>
      )}
      {flush ? children : <Box p="md">{children}</Box>}
    </Paper>
  );
}
