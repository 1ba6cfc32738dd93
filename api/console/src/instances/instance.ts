import { useQuery } from '@tanstack/react-query';
import { api, path } from '../shell/http';
import { queryClient } from '../shell/queries';

export interface Summary {
  id: string;
  runId: string | null;
  businessKey: string | null;
  name: string | null;
  processDefinitionId: string;
  processDefinitionKey: string | null;
  processDefinitionName: string | null;
  version: number | null;
  status: string;
  starter: string | null;
  startTime: string;
  endTime: string | null;
  reason: string | null;
  steps: string[];
  failure: string | null;
}

export interface Visit {
  number: number;
  activityId: string;
  state: 'open' | 'completed' | 'cancelled' | 'undone';
  startTime: string | null;
  endTime: string | null;
  assignee: string | null;
  reason: string | null;
}

export interface Attempt {
  nodeId: string;
  attempt: number;
  status: string;
  executor: string | null;
  externalId: string | null;
  message: string | null;
  createTime: string;
  updateTime: string;
}

export interface Task {
  activityId: string;
  assignee: string | null;
  candidates: string[];
  dueTime: string | null;
}

export interface Job {
  activityId: string | null;
  state: 'dead' | 'ready' | 'timer' | 'external' | 'suspended';
  message: string | null;
  createTime: string | null;
  dueTime: string | null;
  topic: string | null;
}

/** Its lists have the newest first. */
interface Details extends Summary {
  callerId: string | null;
  path: { activityId: string; completed: number; open: number; cancelled: number }[];
  visits: Visit[];
  attempts: Attempt[];
  tasks: Task[];
  jobs: Job[];
  events: { activityId: string; type: string; name: string | null }[];
  called: Summary[];
}

export type Step = 'confirm' | 'submit' | 'wait' | 'check' | 'review';

export interface Activity {
  id: string;
  name: string | null;
  type: string;
  /** What stands for it in the diagram. */
  shape: string;
  parentId: string | null;
  /** These three only in a chain. */
  taskId?: string;
  executor?: string;
  step?: Step | null;
}

interface Outline {
  activities: Activity[];
  flows: { id: string; source: string; target: string }[];
}

/** A task as drawn. */
interface Node {
  id: string;
  status: string;
  message?: string;
}

export interface Instance extends Details {
  nodes: Node[];
  activities: ReadonlyMap<string, Activity>;
  flows: Outline['flows'];
}

/** What people call the instance. Without a name, a run's id is the instance's own. */
export const labelOf = ({ businessKey, name, runId, id }: Summary) =>
  businessKey || (runId === id ? '' : runId) || name;

export const definitionNameOf = (summary: Summary) =>
  summary.processDefinitionName || summary.processDefinitionKey || summary.processDefinitionId;

export const nameIn = ({ activities }: Instance, id: string) =>
  activities.get(id)?.name || activities.get(id)?.shape || id;

/** The first line of a message, which may go on with a program's output. */
export const gistOf = (message?: string | null) =>
  message
    ?.trim()
    .split('\n')[0]
    ?.replace(/[.。] [^.]*[:：]$/, '.');

export const millisecondsOf = (start: string, end: string | null, now: number) =>
  Math.max(0, (end ? Date.parse(end) : now) - Date.parse(start));

/** History outlives a definition that is deleted, and then has no outline. */
async function outlineOf({ processDefinitionId, version }: Details): Promise<Outline> {
  if (version === null) return { activities: [], flows: [] };
  const url = path`/api/v1/definitions/${processDefinitionId}/outline`;
  return queryClient.fetchQuery({ queryKey: [url], queryFn: () => api.get<Outline>(url), staleTime: Infinity });
}

async function fetchInstance(id: string, signal: AbortSignal): Promise<Instance> {
  const [details, { nodes }] = await Promise.all([
    api.get<Details>(path`/api/v1/instances/${id}/details`, undefined, signal),
    api.get<{ nodes: Node[] }>(path`/api/v1/instances/${id}`, undefined, signal),
  ]);
  const { activities, flows } = await outlineOf(details);
  return { ...details, nodes, flows, activities: new Map(activities.map((activity) => [activity.id, activity])) };
}

export const useInstance = (id: string) =>
  useQuery({ queryKey: ['instance', id], queryFn: ({ signal }) => fetchInstance(id, signal) });
