// Keeps the queries on the screen up to date. A visible tab polls one trivial endpoint, whose mark moves with every
// commit on any node, and fetches its queries again only when the mark has moved.
import type { Query } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { api } from './http';
import { meKey, noticeSignOut, queryClient } from './queries';

const pollMs = 400;
/** Some answers, such as what is overdue, change with time alone. */
const longestMs = 15_000;
/** A query rests this many times as long as it took, which bounds the load of a slow one on a busy server. */
const restFactor = 3;

interface Fetched {
  mark: string;
  at: number;
  restUntil: number;
}
const fetched = new WeakMap<Query, Fetched>();

async function refetch(query: Query, mark: string) {
  const at = performance.now();
  await queryClient.refetchQueries({ predicate: (each) => each === query }, { cancelRefetch: false });
  const end = performance.now();
  fetched.set(query, { mark, at, restUntil: end + restFactor * (end - at) });
}

/** A query that has appeared since the last round was fetched after `previous` was read. */
function refresh(mark: string, previous: string) {
  const now = performance.now();
  for (const query of queryClient.getQueryCache().findAll({ type: 'active', stale: true })) {
    const last = fetched.get(query) ?? { mark: previous, at: now, restUntil: now };
    fetched.set(query, last);
    const isDue = last.mark !== mark || now - last.at > longestMs;
    if (isDue && now >= last.restUntil && query.state.fetchStatus === 'idle') void refetch(query, mark);
  }
}

const readMark = async () => (await api.get<{ mark: string }>('/api/v1/changes')).mark;

/** Runs the refresh while the caller is mounted, and tells whether the server answers. */
export function useLiveRefresh(): boolean {
  const [isConnected, setConnected] = useState(true);
  useEffect(() => {
    let isMounted = true;
    async function poll() {
      for (let previous = ''; isMounted; await new Promise((wake) => setTimeout(wake, pollMs))) {
        if (document.hidden || !queryClient.getQueryData(meKey)) continue;
        const mark = await readMark().catch(noticeSignOut);
        setConnected(Boolean(mark));
        if (mark) refresh(mark, previous);
        previous = mark ?? '';
      }
    }
    void poll();
    return () => {
      isMounted = false;
    };
  }, []);
  return isConnected;
}
