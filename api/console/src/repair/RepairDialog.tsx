import { NativeSelect, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { VariableEditor } from '../forms/VariableEditor';
import { type Draft, readDrafts, type Variable } from '../forms/variables';
import { path } from '../shell/http';
import { useApi } from '../shell/queries';
import { Loaded } from '../ui/Loaded';
import { ReasonDialog } from '../ui/ReasonDialog';
import { type Action, type Order, useRewindTargets } from './api';
import { useMessages } from './messages';
import { RewindPreview } from './RewindPreview';

export interface RepairDialogProps {
  action: Action;
  /** What is repaired, such as `12 dead letters`. */
  subject: string;
  /** The instance, or one of many, whose variables and steps are offered. */
  instanceId?: string | null;
  isBulk?: boolean;
  /** A rewind whose target has been chosen and previewed already. */
  chosen?: Pick<Order, 'nodeId' | 'allBranches'>;
  disabled?: boolean;
  onSubmit: (order: Order) => Promise<unknown>;
  onClose: () => void;
  children?: ReactNode;
}

type Aim = { nodeId: string; allBranches: boolean };

function TargetChoice({ instanceId, aim, onChange }: { instanceId: string; aim: Aim; onChange: (aim: Aim) => void }) {
  const t = useMessages();
  return (
    <Loaded query={useRewindTargets(instanceId)}>
      {({ targets }) => (
        <>
          <NativeSelect
            label={t.target}
            required
            data={[
              { value: '', label: t.chooseTarget },
              ...targets.map(({ id, name }) => ({ value: id, label: name ?? id })),
            ]}
            value={aim.nodeId}
            onChange={({ target }) => onChange({ ...aim, nodeId: target.value })}
          />
          {aim.nodeId && (
            <RewindPreview
              instanceId={instanceId}
              target={aim.nodeId}
              allBranches={aim.allBranches}
              onAllBranches={(allBranches) => onChange({ ...aim, allBranches })}
            />
          )}
        </>
      )}
    </Loaded>
  );
}

/** Says what a repair does, and asks for corrections and the reason. */
export function RepairDialog({
  action,
  subject,
  instanceId,
  isBulk,
  chosen,
  disabled,
  onSubmit,
  onClose,
  children,
}: RepairDialogProps) {
  const t = useMessages();
  const [drafts, setDrafts] = useState<Draft[]>([]);
  const [aim, setAim] = useState<Aim>({ nodeId: '', allBranches: false });
  const known = useApi<Variable[]>(
    path`/process-api/runtime/process-instances/${instanceId ?? ''}/variables`,
    undefined,
    {
      enabled: Boolean(instanceId),
    },
  );
  const variables = readDrafts(drafts);
  const asksTarget = action === 'rewind' && !chosen;

  return (
    <ReasonDialog
      title={t.heading(t.verbs[action], subject)}
      submit={t.verbs[action]}
      size="lg"
      danger={action !== 'retry'}
      disabled={disabled || !variables || (asksTarget && !aim.nodeId)}
      done={isBulk ? undefined : t.done[action]}
      onSubmit={(reason) => onSubmit({ action, reason, variables: variables ?? [], ...(asksTarget ? aim : chosen) })}
      onClose={onClose}
    >
      <Text>
        {t.effects[action]} {isBulk && t.inBackground}
      </Text>
      {children}
      {asksTarget && instanceId && <TargetChoice instanceId={instanceId} aim={aim} onChange={setAim} />}
      {isBulk && aim.nodeId && <Text c="dimmed">{t.example}</Text>}
      {instanceId && <VariableEditor drafts={drafts} onChange={setDrafts} known={known.data} addLabel={t.correct} />}
    </ReasonDialog>
  );
}
