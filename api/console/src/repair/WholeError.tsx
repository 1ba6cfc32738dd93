import { Code } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { api, path } from '../shell/http';
import { Loaded } from '../ui/Loaded';
import { useMessages } from './messages';

/** Lists have only the start of an error. */
export function WholeError({ jobId }: { jobId: string }) {
  const t = useMessages();
  const url = path`/process-api/management/deadletter-jobs/${jobId}/exception-stacktrace`;
  const query = useQuery({ queryKey: [url], queryFn: ({ signal }) => api.text(url, {}, signal) });
  return (
    <Loaded query={query}>
      {(text) => (
        <Code
          block
          tabIndex={0}
          role="group"
          aria-label={t.wholeError}
          mah={320}
          bg="var(--sluice-subtle)"
          style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}
        >
          {text}
        </Code>
      )}
    </Loaded>
  );
}
