import { Anchor, Stack, Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ApiError, request, withParams } from '../../shell/http';
import { Loaded } from '../../ui/Loaded';
import classes from '../Instance.module.css';
import { useMessages } from '../messages';

const tailBytes = 16_000;
/** A log grows without any commit, so the console's live refresh does not notice. */
const followMs = 800;

async function fetchTail(url: string, signal: AbortSignal) {
  try {
    const response = await request('GET', url, undefined, signal, { Range: `bytes=-${tailBytes}` });
    const text = await response.text();
    const isCut = /^bytes [1-9]/.test(response.headers.get('Content-Range') ?? '');
    return isCut ? text.slice(text.indexOf('\n') + 1) : text;
  } catch (error) {
    // There is no such log, or it is empty.
    if (error instanceof ApiError && (error.status === 404 || error.status === 416)) return '';
    throw error;
  }
}

export function LogTail({ nodeUrl, attempt, isGrowing }: { nodeUrl: string; attempt?: number; isGrowing: boolean }) {
  const messages = useMessages();
  const url = withParams(`${nodeUrl}/log`, { attempt });
  const query = useQuery({
    queryKey: [url],
    queryFn: ({ signal }) => fetchTail(url, signal),
    refetchInterval: isGrowing && followMs,
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded query={query}>
      {(tail) =>
        tail ? (
          <Stack gap={6}>
            <pre className={classes.log} role="group" aria-label={messages.nodeTabs.log} tabIndex={0}>
              {tail}
            </pre>
            <Anchor href={url} download>
              {messages.wholeLog}
            </Anchor>
          </Stack>
        ) : (
          <Text c="dimmed">{messages.noLog}</Text>
        )
      }
    </Loaded>
  );
}
