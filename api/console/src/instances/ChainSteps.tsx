import { statusColor, useStatusName } from '../ui/StatusBadge';
import type { Activity, Instance } from './instance';
import classes from './Instance.module.css';
import { useMessages } from './messages';
import { StatusIcon } from './StatusIcon';
import { activityStatus } from './statuses';

/** The steps that a long-running task was expanded into, each with its status. */
export function ChainSteps({ instance, steps, row }: { instance: Instance; steps: Activity[]; row?: boolean }) {
  const messages = useMessages();
  const statusName = useStatusName();
  return (
    <ol className={classes.chain} data-row={row}>
      {steps.map((activity) => {
        const status = activityStatus(instance, activity);
        const color = `var(--mantine-color-${statusColor(status)}-text)`;
        return (
          <li key={activity.id} style={{ color }} title={`${activity.id}: ${statusName(status)}`}>
            <StatusIcon status={status} size={row ? 13 : 10} />
            {activity.step && messages.steps[activity.step]}
          </li>
        );
      })}
    </ol>
  );
}
