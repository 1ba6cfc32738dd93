import { Badge, Progress } from '@mantine/core';
import type { Bulk } from './api';
import { useMessages } from './messages';

export const countColors = { repaired: 'green', failed: 'red', skipped: 'gray' } as const;

export function BulkStatus({ bulk: { status, failed } }: { bulk: Bulk }) {
  const color = { RUNNING: 'blue', STOPPING: 'orange', STOPPED: 'gray', DONE: failed > 0 ? 'orange' : 'green' }[status];
  return (
    <Badge color={color} miw="max-content">
      {useMessages().statuses[status]}
    </Badge>
  );
}

export function BulkProgress({ bulk, size }: { bulk: Bulk; size?: string }) {
  const t = useMessages();
  return (
    <Progress.Root
      size={size}
      miw={120}
      transitionDuration={300}
      role="progressbar"
      aria-label={t.progress}
      aria-valuemax={bulk.total}
      aria-valuenow={bulk.total - bulk.pending}
    >
      {(['repaired', 'failed', 'skipped'] as const).map((count) => (
        <Progress.Section
          key={count}
          withAria={false}
          value={(100 * bulk[count]) / bulk.total}
          color={countColors[count]}
        />
      ))}
    </Progress.Root>
  );
}
