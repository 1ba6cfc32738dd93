import { PasswordInput, SimpleGrid, Text, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useLocation } from 'wouter';
import { api } from '../shell/http';
import { useMe } from '../shell/session';
import { FormDialog } from '../ui/FormDialog';
import { firstUser, identityUrl, pageOf, saveInfo, type User } from './directory';
import { useMessages } from './messages';
import { Picker } from './parts';
import { useFields } from './useFields';

export function NewUserDialog({ onClose }: { onClose: () => void }) {
  const t = useMessages();
  const [, navigate] = useLocation();
  const [values, field] = useFields({ id: '', displayName: null, email: null, password: null });

  async function create() {
    const id = values.id?.trim() ?? '';
    await api.post('/process-api/identity/users', { ...values, id });
    navigate(pageOf('users', id));
  }

  return (
    <FormDialog title={t.addUser} onSubmit={create} onClose={onClose}>
      <TextInput
        label={t.id}
        description={t.idHint}
        required
        maxLength={64}
        autoComplete="off"
        data-autofocus
        {...field('id')}
      />
      <TextInput label={t.displayName} {...field('displayName')} />
      <TextInput label={t.email} autoComplete="off" {...field('email')} />
      <PasswordInput
        label={t.password}
        description={t.passwordHint}
        autoComplete="new-password"
        {...field('password')}
      />
    </FormDialog>
  );
}

export function EditUserDialog({ user, onClose }: { user: User; onClose: () => void }) {
  const t = useMessages();
  const mayBind = !useMe().tenantId && user.id !== firstUser;
  const { displayName, firstName, lastName, email, tenantId } = user;
  const { manager, mobile, dingtalk } = user.info;
  const [profile, field] = useFields({ displayName, firstName, lastName, email, tenantId });
  const [info, infoField] = useFields({ manager, mobile, dingtalk });

  async function save() {
    await api.put(identityUrl('users', user.id), profile);
    for (const [key, value] of Object.entries(info)) await saveInfo(user, key, value ?? '');
  }

  return (
    <FormDialog title={t.editUser} size="lg" onSubmit={save} onClose={onClose}>
      <SimpleGrid cols={{ base: 1, xs: 2 }} verticalSpacing="sm">
        <TextInput label={t.displayName} data-autofocus {...field('displayName')} />
        <TextInput label={t.email} {...field('email')} />
        <TextInput label={t.firstName} {...field('firstName')} />
        <TextInput label={t.lastName} {...field('lastName')} />
        <TextInput label={t.mobile} {...infoField('mobile')} />
        <TextInput label={t.dingtalk} {...infoField('dingtalk')} />
        <Picker
          kind="users"
          label={t.manager}
          description={t.managerHint}
          except={[user.id]}
          clearable
          {...infoField('manager')}
        />
        {mayBind && <TextInput label={t.tenant} description={t.tenantHint} {...field('tenantId')} />}
      </SimpleGrid>
    </FormDialog>
  );
}

export function SetPasswordDialog({ user, onClose }: { user: User; onClose: () => void }) {
  const t = useMessages();
  const [password, setPassword] = useInputState('');
  const save = () => api.put(identityUrl('users', user.id), { password });
  return (
    <FormDialog title={t.setPassword} onSubmit={save} done={t.passwordSet} onClose={onClose}>
      <Text c="dimmed">{t.setPasswordHint}</Text>
      <PasswordInput
        label={t.newPassword}
        value={password}
        onChange={setPassword}
        autoComplete="new-password"
        required
        data-autofocus
      />
    </FormDialog>
  );
}
