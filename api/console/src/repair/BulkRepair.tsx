import { useState } from 'react';
import type { Params } from '../shell/http';
import type { Action } from './api';
import { InstancesDialog } from './BulkDialogs';
import { useMessages } from './messages';
import { RepairButtons } from './RepairButtons';

const endedStates = ['completed', 'cancelled', 'ended'];

/**
 * Repairs the instances that match `filter`, which has the parameters of `GET /api/v1/instances`. A retry or a pass
 * takes those of them that have failed. A rewind needs one process, since it names a step.
 */
export function BulkRepair({ filter }: { filter: Params }) {
  const t = useMessages();
  const [action, setAction] = useState<Action | null>(null);
  const state = String(filter.state || 'running');
  if (endedStates.includes(state) || filter.endedAfter) return null;
  const isOneProcess = Boolean(filter.processDefinitionKey || filter.processDefinitionId);
  // The search has one state, so the failed among the overdue or the suspended cannot be asked for.
  const failed = { ...filter, state: state === 'running' ? 'failed' : state };
  return (
    <>
      <RepairButtons
        variant="default"
        label={t.retryFailed}
        others={isOneProcess ? ['force-pass', 'rewind'] : ['force-pass']}
        onChoose={setAction}
      />
      {action && (
        <InstancesDialog
          action={action}
          filter={action === 'rewind' ? { ...filter, state } : failed}
          onClose={() => setAction(null)}
        />
      )}
    </>
  );
}
