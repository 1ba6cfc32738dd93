import { PasswordInput, Text } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { FormDialog } from '../ui/FormDialog';
import { useMessages } from './messages';
import { changePassword, useMe } from './session';

export function PasswordDialog({ onClose }: { onClose: () => void }) {
  const t = useMessages();
  const me = useMe();
  const [currentPassword, setCurrentPassword] = useInputState('');
  const [password, setPassword] = useInputState('');
  const [repeated, setRepeated] = useInputState('');

  async function change() {
    if (password !== repeated) throw new Error(t.passwordsDiffer);
    await changePassword(me.id, currentPassword, password);
  }

  return (
    <FormDialog title={t.changePassword} onSubmit={change} done={t.passwordChanged} onClose={onClose}>
      <Text c="dimmed">{t.passwordEndsSessions}</Text>
      <PasswordInput
        label={t.currentPassword}
        value={currentPassword}
        onChange={setCurrentPassword}
        autoComplete="current-password"
        required
        data-autofocus
      />
      <PasswordInput
        label={t.newPassword}
        value={password}
        onChange={setPassword}
        autoComplete="new-password"
        required
      />
      <PasswordInput
        label={t.repeatPassword}
        value={repeated}
        onChange={setRepeated}
        autoComplete="new-password"
        required
      />
    </FormDialog>
  );
}
