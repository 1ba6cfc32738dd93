import { Box } from '@mantine/core';
import { IconMapQuestion } from '@tabler/icons-react';
import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { ApiError } from '../shell/http';
import { useCommon } from './messages';
import { Empty, Failure, Loading } from './states';

/** A query without data forgets its error while it is fetched again, which would make the message flicker. */
function useLastingError({ error, data, errorUpdateCount }: UseQueryResult) {
  const [last, setLast] = useState(error);
  if (error && error !== last) setLast(error);
  return error ?? (data === undefined && errorUpdateCount > 0 ? last : null);
}

/** Shows a query's data, or that it is loading or has failed. Data outlasts a failed refresh, unless the thing is gone. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}) {
  const common = useCommon();
  const error = useLastingError(query);
  if (error instanceof ApiError && error.status === 404) {
    return <Empty icon={IconMapQuestion} title={common.gone} hint={error.message} />;
  }
  if (query.data !== undefined) return children(query.data);
  if (!error) return <Loading />;
  return (
    <Box p="md">
      <Failure error={error} title={common.notLoaded} onRetry={() => void query.refetch()} />
    </Box>
  );
}
