import { useEffect } from 'react';
import type { Params } from '../shell/http';
import { queryClient, useApi } from '../shell/queries';

const countingPauseMs = 150;

export const openStates = ['running', 'waiting', 'failed', 'overdue'] as const;
export type CountedState = (typeof openStates)[number] | 'completed';

export const stateColors: Record<CountedState, string> = {
  running: 'blue',
  waiting: 'yellow',
  failed: 'red',
  overdue: 'orange',
  completed: 'green',
};

export interface Version {
  id: string;
  key: string;
  name: string | null;
  version: number;
  tenantId: string;
  deployTime: string;
  suspended: boolean;
  /** Only for operators. */
  counts?: Record<CountedState, number>;
}

export const nameOf = ({ name, key }: Version) => name || key;

/** The server counts a large database a piece for each request, so a query that is not complete is asked again. */
export function useCountingOn(queryKey: unknown[], answer: { complete: boolean } | undefined) {
  const isCounting = answer?.complete === false;
  const key = JSON.stringify(queryKey);
  useEffect(() => {
    if (!isCounting) return;
    const filter = { queryKey: JSON.parse(key) as unknown[], type: 'active' } as const;
    const timer = setInterval(() => void queryClient.refetchQueries(filter, { cancelRefetch: false }), countingPauseMs);
    return () => clearInterval(timer);
  }, [isCounting, key]);
}

export function useCounted<Answer extends { complete: boolean }>(url: string, params?: Params) {
  const query = useApi<Answer>(url, params, { keepPrevious: Boolean(params) });
  useCountingOn([url], query.data);
  return query;
}

export const useDefinitions = () => useCounted<{ complete: boolean; definitions: Version[] }>('/api/v1/definitions');
