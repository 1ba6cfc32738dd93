import { Checkbox, Text } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { api, path } from '../shell/http';
import { useMay } from '../shell/session';
import { FormDialog } from '../ui/FormDialog';
import { nameOf, type Version } from './counts';
import { useMessages } from './messages';

/** Suspends an active version, and activates a suspended one. */
export function SuspendDialog({ version, onClose }: { version: Version; onClose: () => void }) {
  const messages = useMessages();
  const [includeProcessInstances, setIncluding] = useInputState(false);
  const action = version.suspended ? 'activate' : 'suspend';
  const url = path`/process-api/repository/process-definitions/${version.id}`;
  return (
    <FormDialog
      title={`${messages[action]} ${nameOf(version)} v${version.version}`}
      submit={messages[action]}
      onSubmit={() => api.put(url, { action, includeProcessInstances })}
      onClose={onClose}
    >
      <Text>{messages[`${action}Hint`]}</Text>
      {useMay('operator') && (
        <Checkbox label={messages.withInstances} checked={includeProcessInstances} onChange={setIncluding} />
      )}
    </FormDialog>
  );
}
