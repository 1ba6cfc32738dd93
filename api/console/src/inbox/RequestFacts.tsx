import { Divider, Group } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { textOf, type Variable } from '../forms/variables';
import { api, type Paged, path } from '../shell/http';
import { Facts } from '../ui/Facts';
import { useFormat } from '../ui/format';
import { Loaded } from '../ui/Loaded';
import { useCommon } from '../ui/messages';
import { StatusBadge } from '../ui/StatusBadge';
import { Time } from '../ui/Time';
import { type Label, type Request, useHistory, useOffer } from './api';
import { useMessages } from './messages';
import { Person } from './people';

async function variablesOf({ id, endTime }: Request, signal: AbortSignal) {
  if (!endTime) return api.get<Variable[]>(path`/process-api/runtime/process-instances/${id}/variables`, {}, signal);
  const search = { processInstanceId: id, includeProcessVariables: true };
  const { data } = await api.get<Paged<{ variables: Variable[] }>>(
    '/process-api/history/historic-process-instances',
    search,
    signal,
  );
  return data[0]?.variables ?? [];
}

export const useVariables = (request: Request | null) =>
  useQuery({
    queryKey: ['request-variables', request?.id, request?.endTime],
    queryFn: ({ signal }) => (request ? variablesOf(request, signal) : []),
  });

/** What was asked for: the variables as the forms name and order them, and then the others. */
function Contents({ id, variables }: { id: string; variables: Variable[] }) {
  const t = useMessages();
  const format = useFormat();
  const labels = useOffer(id).data?.labels ?? [];
  // The timeline tells how each step ended.
  const results = new Set(useHistory(id).data?.tasks.map(({ nodeId }) => `${nodeId}_result`));

  function shown({ type, value }: Variable, label?: Label) {
    if (typeof value === 'boolean') return value ? t.yes : t.no;
    if (type === 'date' || type === 'instant') {
      // A form's day is kept as midnight UTC, which is the day before in some time zones.
      const [, day] = /^(.*)T00:00:00(\.0+)?(Z|\+00:?00)$/.exec(textOf(value)) ?? [];
      return day ?? format.time(textOf(value));
    }
    return label?.enumValues.find((each) => each.id === value)?.name ?? textOf(value);
  }

  const placeOf = ({ name }: Variable) => labels.findIndex(({ variable }) => variable === name);
  const rank = (variable: Variable) => (placeOf(variable) < 0 ? labels.length : placeOf(variable));
  const facts = variables
    .filter(({ name, value }) => value != null && !results.has(name))
    .sort((a, b) => rank(a) - rank(b))
    .map((variable): [string, string] => {
      const label = labels[placeOf(variable)];
      return [label?.name ?? variable.name, shown(variable, label)];
    });
  return (
    facts.length > 0 && (
      <div style={{ whiteSpace: 'pre-wrap' }}>
        <Facts facts={facts} />
        <Divider my="sm" color="var(--sluice-border)" />
      </div>
    )
  );
}

export function RequestFacts({ request }: { request: Request }) {
  const t = useMessages();
  const common = useCommon();
  return (
    <>
      <Loaded query={useVariables(request)}>{(variables) => <Contents id={request.id} variables={variables} />}</Loaded>
      <Group gap="4px 16px" c="dimmed">
        <StatusBadge status={request.status} />
        {request.starter && (
          <span>
            {t.starter} <Person id={request.starter} />
          </span>
        )}
        <Time value={request.startTime} />
        {request.reason && request.status === 'SUSPENDED' && (
          <span>
            {common.reason}: {request.reason}
          </span>
        )}
      </Group>
    </>
  );
}
