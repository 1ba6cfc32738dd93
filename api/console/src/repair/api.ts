import { useQuery } from '@tanstack/react-query';
import type { Variable } from '../forms/variables';
import { api, path } from '../shell/http';
import { useApi } from '../shell/queries';

export type Action = 'retry' | 'force-pass' | 'rewind';

export type LoggedAction =
  'RETRY' | 'FORCE_PASS' | 'REWIND' | 'MOVE' | 'FAIL' | 'DISCARD' | 'EDIT_VARIABLES' | 'EDIT_PARAMETERS';

/** What an operator has filled in. `nodeId` is where a rewind goes. */
export interface Order {
  action: Action;
  reason: string;
  variables: Variable[];
  nodeId?: string;
  allBranches?: boolean;
}

export interface Place {
  processDefinitionKey: string | null;
  processName: string | null;
  nodeId: string | null;
  nodeName: string | null;
}

export interface Group extends Place {
  id: string;
  cause: string;
  jobs: number;
  handler: string;
  jobId: string;
  message: string | null;
  oldest: string;
  newest: string;
}

export interface Groups {
  data: Group[];
  total: number;
  jobs: number;
}

export interface DeadLetter {
  id: string;
  processInstanceId: string | null;
  businessKey: string | null;
  message: string | null;
  createTime: string;
}

export type DeadLetterFilter = { group?: string; text?: string; processDefinitionKey?: string };

export interface Bulk {
  id: string;
  status: 'RUNNING' | 'STOPPING' | 'STOPPED' | 'DONE';
  action: LoggedAction;
  nodeId: string | null;
  operator: string | null;
  reason: string | null;
  total: number;
  repaired: number;
  pending: number;
  failed: number;
  skipped: number;
  createTime: string;
  endTime: string | null;
}

export interface Change {
  of: 'variable' | 'parameter' | 'failure' | 'undone' | 'position';
  name: string | null;
  old?: unknown;
  new?: unknown;
}

export interface LogEntry extends Place {
  id: string;
  time: string;
  action: LoggedAction;
  operator: string | null;
  reason: string | null;
  processInstanceId: string | null;
  businessKey: string | null;
  bulkId: string | null;
  changes: Change[];
}

/** The ids of drawn nodes: those that a rewind would undo, leave running and leave failed. */
export interface Preview {
  reset: string[];
  kept: string[];
  failed: string[];
}

export interface Node {
  id: string;
  name: string | null;
  status: string;
}

export const groupsUrl = '/api/v1/dead-letters/groups';
export const deadLettersUrl = '/api/v1/dead-letters/jobs';
export const bulksUrl = '/api/v1/bulk-repairs';

export const useNodes = (instanceId: string) => useApi<{ nodes: Node[] }>(path`/api/v1/instances/${instanceId}`);

export const useRewindTargets = (instanceId: string) =>
  useApi<{ targets: Node[] }>(path`/api/v1/instances/${instanceId}/rewind-targets`);

export const usePreview = (instanceId: string, target: string, allBranches: boolean) =>
  useQuery({
    queryKey: ['rewind-preview', instanceId, target, allBranches],
    queryFn: ({ signal }) =>
      api.post<Preview>(path`/api/v1/instances/${instanceId}/rewind`, { target, allBranches, dryRun: true }, signal),
  });

export const rewind = (instanceId: string, { nodeId, ...order }: Order) =>
  api.post(path`/api/v1/instances/${instanceId}/rewind`, { ...order, target: nodeId });

export function repairDeadLetter({ id, processInstanceId }: DeadLetter, order: Order) {
  if (order.action === 'rewind') return rewind(processInstanceId ?? '', order);
  return api.post(deadLettersUrl + path`/${id}/${order.action}`, order);
}
