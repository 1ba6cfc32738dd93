import { TextInput } from '@mantine/core';
import { useLocation } from 'wouter';
import { api } from '../shell/http';
import { FormDialog } from '../ui/FormDialog';
import { useCommon } from '../ui/messages';
import { type Group, identityUrl, pageOf } from './directory';
import { useMessages } from './messages';
import { useFields } from './useFields';

/** Without a group, it makes one. */
export function GroupDialog({ group, onClose }: { group?: Group; onClose: () => void }) {
  const t = useMessages();
  const common = useCommon();
  const [, navigate] = useLocation();
  const [values, field] = useFields({ id: group?.id, name: group?.name, type: group?.type });

  async function save() {
    if (group) return api.put(identityUrl('groups', group.id), values);
    const id = values.id?.trim() ?? '';
    await api.post('/process-api/identity/groups', { ...values, id });
    navigate(pageOf('groups', id));
  }

  return (
    <FormDialog title={group ? t.editGroup : t.addGroup} onSubmit={save} onClose={onClose}>
      {!group && (
        <TextInput label={t.id} description={t.idHint} required maxLength={64} data-autofocus {...field('id')} />
      )}
      <TextInput label={common.name} data-autofocus {...field('name')} />
      <TextInput label={t.type} {...field('type')} />
    </FormDialog>
  );
}
