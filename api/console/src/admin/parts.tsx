import { ActionIcon, Anchor, Badge, Group, Select, type SelectProps, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconPlus, IconTrash, IconUser, IconUsers, IconX } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { api, type Paged } from '../shell/http';
import { useApi } from '../shell/queries';
import type { Privilege } from '../shell/session';
import { DialogButton } from '../ui/DialogButton';
import { FormDialog } from '../ui/FormDialog';
import { useCommon } from '../ui/messages';
import { useAction } from '../ui/useAction';
import { identityUrl, type Kind, listUrl, pageOf } from './directory';
import { useMessages } from './messages';

export function EntryLink({ kind, id, fw }: { kind: Kind; id: string; fw?: number }) {
  return (
    <Anchor component={Link} href={pageOf(kind, id)} fw={fw}>
      {id}
    </Anchor>
  );
}

/** A user or group among others. Its child is the button that removes it. */
export function EntryChip({ kind, id, children }: { kind: Kind; id: string; children?: ReactNode }) {
  const Icon = kind === 'users' ? IconUser : IconUsers;
  return (
    <Group
      gap={6}
      wrap="nowrap"
      pl={8}
      pr={children ? 3 : 8}
      mih={28}
      bdrs="sm"
      bg="var(--sluice-subtle)"
      bd="1px solid var(--sluice-border)"
      style={{ overflowWrap: 'anywhere' }}
    >
      <Icon size={14} aria-label={useMessages().one[kind]} />
      <EntryLink kind={kind} id={id} />
      {children}
    </Group>
  );
}

export function RoleBadges({ roles }: { roles: Privilege[] }) {
  const t = useMessages();
  return (
    <Group gap={4}>
      {roles.map((role) => (
        <Badge key={role} color={role === 'administrator' ? 'violet' : 'blue'} miw="max-content">
          {t.roles[role].name}
        </Badge>
      ))}
    </Group>
  );
}

interface PickerProps extends Omit<SelectProps, 'value' | 'onChange'> {
  kind: Kind;
  value: string;
  onChange: (id: string) => void;
  /** Ids that are not offered. */
  except?: string[];
}

/** Chooses a user or a group, searching on the server. */
export function Picker({ kind, value, onChange, except = [], ...select }: PickerProps) {
  const t = useMessages();
  const common = useCommon();
  const [typed, setTyped] = useState('');
  const [search] = useDebouncedValue(typed, 150);
  const { data } = useApi<Paged<{ id: string; name: string | null }>>(
    listUrl(kind),
    { search: search === value ? '' : search, size: 50 },
    { keepPrevious: true },
  );
  const names = new Map(data?.data.map(({ id, name }) => [id, name]));
  const ids = [...new Set([value, ...names.keys()])].filter((id) => id && !except.includes(id));
  return (
    <Select
      searchable
      data={ids}
      filter={({ options }) => options}
      value={value || null}
      onChange={(id) => onChange(id ?? '')}
      onSearchChange={setTyped}
      placeholder={t.choose}
      nothingFoundMessage={common.noMatch}
      label={t.one[kind]}
      renderOption={({ option }) => (
        <Text span truncate>
          {option.value}{' '}
          <Text span c="dimmed" ml={6}>
            {names.get(option.value)}
          </Text>
        </Text>
      )}
      {...select}
    />
  );
}

interface PickProps {
  label: string;
  kind: Kind;
  except?: string[];
  onPick: (id: string) => Promise<unknown>;
}

function PickDialog({ label, kind, except, onPick, onClose }: PickProps & { onClose: () => void }) {
  const [id, setId] = useState('');
  return (
    <FormDialog title={label} submit={useCommon().add} disabled={!id} onSubmit={() => onPick(id)} onClose={onClose}>
      <Picker kind={kind} except={except} value={id} onChange={setId} data-autofocus />
    </FormDialog>
  );
}

export function PickButton(props: PickProps) {
  return (
    <DialogButton
      variant="default"
      size="xs"
      leftSection={<IconPlus size={14} />}
      dialog={(close) => <PickDialog {...props} onClose={close} />}
    >
      {props.label}
    </DialogButton>
  );
}

export function RemoveButton({ name, remove }: { name: string; remove: () => Promise<unknown> }) {
  const action = useAction(remove);
  return (
    <ActionIcon
      variant="subtle"
      color="gray"
      size="sm"
      aria-label={useMessages().removeOne(name)}
      loading={action.isPending}
      onClick={() => action.mutate()}
    >
      <IconX size={14} />
    </ActionIcon>
  );
}

export function DeleteButton({ kind, id }: { kind: Kind; id: string }) {
  const t = useMessages();
  const common = useCommon();
  const [, navigate] = useLocation();
  const remove = () => api.delete(identityUrl(kind, id)).then(() => navigate(`/admin/${kind}`, { replace: true }));
  const dialog = (close: () => void) => (
    <FormDialog title={t.deleteTitle(id)} submit={common.delete} danger onSubmit={remove} onClose={close}>
      <Text>{t.deleteHint[kind]}</Text>
    </FormDialog>
  );
  return (
    <DialogButton variant="light" color="red" leftSection={<IconTrash size={16} />} dialog={dialog}>
      {common.delete}
    </DialogButton>
  );
}
