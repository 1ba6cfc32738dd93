import type { Entry, History, LoggedTask } from './api';

/** One visit to a step, with a task for each person who was asked. */
export interface Step {
  time: string;
  tasks: LoggedTask[];
}

/** The tasks of a node belong together until it has been left for another node and is reached again. */
function stepsOf(tasks: LoggedTask[]): Step[] {
  const steps: Step[] = [];
  for (const task of tasks) {
    const earlier = steps.findLast((step) => step.tasks[0]?.nodeId === task.nodeId);
    const wasOpen = earlier?.tasks.some(({ endTime }) => !endTime || endTime > task.createTime);
    const wasVoided = earlier?.tasks.some(({ entries }) => entries.some(({ action }) => action === 'RETURN'));
    if (earlier && (wasOpen || (earlier === steps.at(-1) && !wasVoided))) earlier.tasks.push(task);
    else steps.push({ time: task.createTime, tasks: [task] });
  }
  return steps;
}

/** Steps, and what was done to the request as a whole, oldest first. An entry comes before the step that it caused. */
export const eventsOf = ({ tasks, entries }: History): (Step | Entry)[] =>
  [...entries, ...stepsOf(tasks)].sort((a, b) => a.time.localeCompare(b.time));

export function outcomeOf({ tasks }: Step) {
  if (tasks.some(({ endTime }) => !endTime)) return 'open';
  // In an or-sign step or a vote there may be both. The last answer decided.
  const last = tasks
    .filter(({ status }) => status !== 'CANCELLED')
    .sort((a, b) => (a.endTime ?? '').localeCompare(b.endTime ?? ''))
    .at(-1);
  if (!last || last.entries.some(({ valid }) => !valid)) return 'cancelled';
  return last.status === 'REJECTED' ? 'rejected' : 'passed';
}
