import { Spoiler, Text } from '@mantine/core';
import type { Change } from './api';
import { useMessages } from './messages';

type Messages = ReturnType<typeof useMessages>;

function partsOf(t: Messages, change: Change): { label: string; before?: string; after: string } {
  const steps = (ids: unknown) => (ids as string[]).join(', ') || t.ended;
  const value = (side: 'old' | 'new') => (side in change ? JSON.stringify(change[side]) : t.unset);
  switch (change.of) {
    case 'failure':
      return { label: t.changed.failure, after: (change.old ?? change.new) as string };
    case 'undone':
      return { label: t.changed.undone, after: steps(change.old) };
    case 'position':
      return { label: t.changed.position, before: steps(change.old), after: steps(change.new) };
    default:
      return { label: change.name ?? '', before: value('old'), after: value('new') };
  }
}

export const changesAsText = (t: Messages, changes: Change[]) =>
  changes
    .map((change) => partsOf(t, change))
    .map(({ label, before, after }) => `${label}: ${before === undefined ? '' : `${before} → `}${after}`)
    .join('\n');

/** What was set comes before the error that it was to mend, which may be long. */
export function Changes({ changes }: { changes: Change[] }) {
  const t = useMessages();
  const ordered = changes.toSorted((a, b) => Number(a.of === 'failure') - Number(b.of === 'failure'));
  return (
    <Spoiler
      maxHeight={56}
      showLabel={t.showAll}
      hideLabel={t.showLess}
      styles={{ control: { fontSize: 'var(--mantine-font-size-xs)' } }}
    >
      {ordered.map((change, index) => {
        const { label, before, after } = partsOf(t, change);
        return (
          <Text
            key={index}
            size="xs"
            lh="18px"
            c={change.of === 'failure' ? 'dimmed' : undefined}
            style={{ overflowWrap: 'anywhere' }}
          >
            <Text span inherit fw={600} mr={6}>
              {label}
            </Text>{' '}
            {before !== undefined && (
              <Text span inherit c="dimmed">
                {before} →{' '}
              </Text>
            )}
            {after}
          </Text>
        );
      })}
    </Spoiler>
  );
}
