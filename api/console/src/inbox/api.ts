import { path } from '../shell/http';
import { useApi } from '../shell/queries';
import { useMessages } from './messages';

/** A process instance, as the people in it see it. */
export interface Request {
  id: string;
  processName: string | null;
  name: string | null;
  businessKey: string | null;
  starter: string | null;
  status: string;
  reason: string | null;
  startTime: string;
  endTime: string | null;
}

export interface Task {
  id: string;
  name: string | null;
  nodeId: string | null;
  status: string;
  assignee: string | null;
  delegator: string | null;
  coSignTotal: number | null;
  coSignCompleted: number | null;
  createTime: string;
  dueTime: string | null;
  endTime: string | null;
}

export type ListedTask = Task & { instance: Request | null };

/** Those that ask for more in a dialog. */
export type TaskVerb =
  'reject' | 'return' | 'transfer' | 'delegate' | 'reclaim' | 'add-signer' | 'remove-signer' | 'take-back';
export type RequestVerb = 'copy' | 'nudge' | 'withdraw' | 'suspend' | 'resume' | 'terminate';

export interface OfferedTask extends ListedTask {
  actions: (TaskVerb | 'accept' | 'approve' | 'resolve' | 'unclaim')[];
  decides: boolean;
  resubmits: boolean;
  removableSigners: string[];
}

export interface Entry {
  action: string;
  /** Null for the engine's own. */
  operator: string | null;
  comment: string | null;
  valid: boolean;
  time: string;
  nodeName: string | null;
  targets: string[];
}

export type LoggedTask = Task & { entries: Entry[] };

export interface History extends Request {
  tasks: LoggedTask[];
  entries: Entry[];
}

export interface Label {
  variable: string;
  name: string | null;
  enumValues: { id: string; name: string | null }[];
}

export const taskUrl = (id: string) => path`/api/v1/tasks/${id}`;
export const flowableTaskUrl = (id: string) => path`/process-api/runtime/tasks/${id}`;
export const requestUrl = (id: string) => path`/api/v1/instances/${id}`;

export const taskHref = (id: string) => path`/inbox/tasks/${id}`;
export const requestHref = (id: string) => path`/inbox/requests/${id}`;

export const useHistory = (id: string) => useApi<History>(`${requestUrl(id)}/timeline`);
export const useOffer = (id: string) =>
  useApi<{ actions: RequestVerb[]; labels: Label[] }>(`${requestUrl(id)}/request`);

/** The engine calls the starter's own task Resubmit, in any language. */
export function useTaskName() {
  const { resubmit } = useMessages().verbs;
  return ({ name, nodeId, id }: Task) => (name === 'Resubmit' ? resubmit : (name ?? nodeId ?? id));
}

export const requestNameOf = ({ name, processName, businessKey }: Request) =>
  [name ?? processName, businessKey].filter(Boolean).join(' · ');
