// The server gives the status of each task as drawn. Those of chain steps, gateways and events follow from the path.
import type { Activity, Instance } from './instance';

/** Such an event has a token only in order to listen. */
export const isListener = (activity?: Activity) =>
  activity?.type === 'boundaryEvent' || activity?.type === 'startEvent';

function openStatusOf(instance: Instance, activity: Activity) {
  if (instance.status === 'SUSPENDED') return 'SUSPENDED';
  if (instance.jobs.some(({ activityId }) => activityId === activity.id) && activity.type !== 'userTask')
    return 'RUNNING';
  return { userTask: 'WAITING_USER', receiveTask: 'WAITING_CALLBACK' }[activity.type] ?? 'RUNNING';
}

export function activityStatus(instance: Instance, activity: Activity): string {
  if (instance.jobs.some(({ activityId, state }) => activityId === activity.id && state === 'dead')) return 'ERROR';
  const visits = instance.path.find(({ activityId }) => activityId === activity.id);
  if (visits?.open && !isListener(activity)) return openStatusOf(instance, activity);
  if (visits?.completed) return 'SUCCESS';
  return visits?.cancelled && !isListener(activity) ? 'CANCELLED' : 'INIT';
}

/** The steps of the chain that is folded into the shape, in order. */
export const stepsOf = ({ activities }: Instance, shape: string) =>
  [...activities.values()].filter((activity) => activity.shape === shape && activity.step);

/** By shape, for all that have been reached. */
export function shapeStatuses(instance: Instance): Map<string, string> {
  const activities = [...instance.activities.values()];
  const folded = new Set(activities.filter(({ id, shape }) => id !== shape).map(({ shape }) => shape));
  const tasks = new Map(instance.nodes.map(({ id, status }) => [id, status]));
  const statuses = activities
    .filter(({ id, shape }) => id === shape)
    .map((activity) => {
      // A file that came expanded has a shape for each step, and the task's status speaks of them all.
      const isOneStep = activity.step && !folded.has(activity.id);
      return [activity.id, (!isOneStep && tasks.get(activity.id)) || activityStatus(instance, activity)] as const;
    });
  const reached = new Map(statuses.filter(([, status]) => status !== 'INIT'));
  // A collapsed sub-process hides its nodes, so a failure shows on all that enclose it too.
  for (const [id] of statuses.filter(([, status]) => status === 'ERROR')) {
    for (let at = instance.activities.get(id); at; at = instance.activities.get(at.parentId ?? ''))
      reached.set(at.shape, 'ERROR');
  }
  return reached;
}

/** The ids that the diagram has for the flows that were taken. */
export function flowsTaken({ path, flows, activities }: Instance): string[] {
  const taken = new Set(path.map(({ activityId }) => activityId));
  const shapeOf = (id: string) => activities.get(id)?.shape ?? id;
  return flows
    .filter(({ id }) => taken.has(id))
    .map(({ id, source, target }) => (id.startsWith('_flow_') ? `_flow_${shapeOf(source)}__${shapeOf(target)}` : id));
}

/** The shape that most needs looking at. */
export function focusOf(instance: Instance): string | undefined {
  const places = [...shapeStatuses(instance)].filter(([id]) => instance.activities.get(id)?.type !== 'subProcess');
  return ['ERROR', 'WAITING_USER', 'WAITING_CALLBACK', 'RUNNING', 'SUSPENDED']
    .map((wanted) => places.find(([, status]) => status === wanted)?.[0])
    .find(Boolean);
}
