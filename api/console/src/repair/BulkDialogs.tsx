import { useQuery } from '@tanstack/react-query';
import { navigate } from 'wouter/use-browser-location';
import { api, type Paged, type Params, path } from '../shell/http';
import { useApi } from '../shell/queries';
import { Loaded } from '../ui/Loaded';
import { type Bulk, bulksUrl, type DeadLetter, type DeadLetterFilter, deadLettersUrl, type Order } from './api';
import { useMessages } from './messages';
import { RepairDialog, type RepairDialogProps } from './RepairDialog';

type Opened = Pick<RepairDialogProps, 'action' | 'onClose'>;

const idsPerCall = 1000;
const mostInstances = 100_000;

export const bulkHref = (id: string) => path`/repair/bulk/${id}`;

async function begin(order: Order, subjects: object) {
  const { id } = await api.post<Bulk>(bulksUrl, { ...order, ...subjects });
  navigate(bulkHref(id));
}

/** For the dead letters that match, or for those of them that `jobIds` names. */
export function DeadLettersDialog({
  filter,
  jobIds,
  ...dialog
}: Opened & { filter: DeadLetterFilter; jobIds?: string[] }) {
  const t = useMessages();
  const query = useApi<Paged<DeadLetter>>(deadLettersUrl, { ...filter, size: 1 });
  return (
    <RepairDialog
      {...dialog}
      isBulk
      subject={query.data ? t.deadLetters(jobIds?.length ?? query.data.total) : '…'}
      instanceId={query.data?.data[0]?.processInstanceId}
      disabled={!query.data?.total}
      onSubmit={(order) => begin(order, { deadLetters: { ...filter, jobIds } })}
    >
      <Loaded query={query}>{() => null}</Loaded>
    </RepairDialog>
  );
}

/** Null if there are too many. */
async function idsOf(filter: Params, signal: AbortSignal) {
  const ids = new Set<string>();
  for (let start = 0; start <= mostInstances; start += idsPerCall) {
    const slice = { ...filter, start, size: idsPerCall };
    const { instances, total } = await api.get<{ instances: { id: string }[]; total: number }>(
      '/api/v1/instances',
      slice,
      signal,
    );
    if (total > mostInstances) break;
    instances.forEach(({ id }) => ids.add(id));
    if (instances.length < idsPerCall) return [...ids];
  }
  return null;
}

/** For the instances that match a search as the dialog opens, so that the operator confirms exactly those. */
export function InstancesDialog({ filter, ...dialog }: Opened & { filter: Params }) {
  const t = useMessages();
  const query = useQuery({
    queryKey: ['instances-to-repair', filter],
    queryFn: ({ signal }) => idsOf(filter, signal),
    staleTime: Infinity,
    gcTime: 0,
  });
  const ids = query.data;
  return (
    <RepairDialog
      {...dialog}
      isBulk
      subject={ids ? t.instances(ids.length) : '…'}
      instanceId={ids?.[0]}
      disabled={!ids?.length}
      onSubmit={(order) => begin({ nodeId: filter.nodeId?.toString(), ...order }, { processInstanceIds: ids })}
    >
      <Loaded query={query}>{(found) => !found && t.tooMany(mostInstances)}</Loaded>
    </RepairDialog>
  );
}
