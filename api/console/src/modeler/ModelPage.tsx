import { useCallback, useEffect, useState } from 'react';
import type { Definition } from './api';
import type { Draft } from './drafts';
import { useDrafts } from './useDrafts';
import { Workbench } from './Workbench';

/** Shows the draft that has the original's key, or else the original, and starts afresh when that is replaced. */
export function ModelPage({ original, definition }: { original: Draft; definition?: Definition }) {
  const drafts = useDrafts();
  const [stored, setStored] = useState(() => ({ draft: drafts.get(original.key), count: 0 }));
  const reopen = useCallback(
    () => setStored(({ count }) => ({ draft: drafts.get(original.key), count: count + 1 })),
    [drafts, original.key],
  );
  useEffect(() => drafts.watch(original.key, reopen), [drafts, original.key, reopen]);
  return <Workbench key={stored.count} opened={stored.draft ?? original} definition={definition} onReplaced={reopen} />;
}
