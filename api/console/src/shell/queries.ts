import { keepPreviousData, MutationCache, QueryCache, QueryClient, useQuery } from '@tanstack/react-query';
import { api, ApiError, type Params } from './http';

export const meKey = ['me'];

/** A session that has ended brings back the sign-in page, at the same URL. */
export function noticeSignOut(error: unknown): undefined {
  if (error instanceof ApiError && error.status === 401)
    void queryClient.refetchQueries({ queryKey: meKey }, { cancelRefetch: false });
}

/** Every query on the screen is kept up to date by live.ts, unless its `staleTime` is Infinity. */
export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeSignOut }),
  mutationCache: new MutationCache({ onError: noticeSignOut }),
  defaultOptions: {
    // The server may well be on this machine, so the browser's idea of being offline does not count.
    queries: { retry: false, refetchOnWindowFocus: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

interface Options {
  enabled?: boolean;
  /** False for what never changes, such as a definition's model. */
  live?: boolean;
  /** Goes on showing the last answer while one for other parameters loads. */
  keepPrevious?: boolean;
}

/** A GET as a query. For a POST query or a composed one, call `useQuery` itself: it is just as live. */
export function useApi<Answer>(url: string, params?: Params, { enabled, live = true, keepPrevious }: Options = {}) {
  return useQuery({
    queryKey: [url, params],
    queryFn: ({ signal }) => api.get<Answer>(url, params, signal),
    enabled,
    staleTime: live ? 0 : Infinity,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
  });
}
