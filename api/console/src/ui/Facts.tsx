import { Box, Text } from '@mantine/core';
import { Fragment, type ReactNode } from 'react';

/** Labels with their values. A fact without a value is left out. */
export function Facts({ facts }: { facts: [label: string, value: ReactNode][] }) {
  return (
    <Box
      component="dl"
      m={0}
      display="grid"
      style={{ gridTemplateColumns: 'fit-content(45%) minmax(0, 1fr)', gap: '8px 20px' }}
    >
      {facts
        .filter(([, value]) => value != null && value !== '' && value !== false)
        .map(([label, value]) => (
          <Fragment key={label}>
            <Text component="dt" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
              {label}
            </Text>
            <Text component="dd" style={{ overflowWrap: 'anywhere' }}>
              {value}
            </Text>
          </Fragment>
        ))}
    </Box>
  );
}
