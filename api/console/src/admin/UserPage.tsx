import { Group, SimpleGrid, Stack, Text } from '@mantine/core';
import { IconLock, IconPencil } from '@tabler/icons-react';
import { useMe } from '../shell/session';
import { DialogButton } from '../ui/DialogButton';
import { Facts } from '../ui/Facts';
import { Loaded } from '../ui/Loaded';
import { useCommon } from '../ui/messages';
import { Page } from '../ui/Page';
import { Panel } from '../ui/Panel';
import { addMember, firstUser, privileges, removeMember, useEntry, useManagesGroups, type User } from './directory';
import { useMessages } from './messages';
import { DeleteButton, EntryChip, EntryLink, PickButton, RemoveButton } from './parts';
import { RoleSwitches } from './RoleSwitches';
import { TokenPanel } from './Tokens';
import { EditUserDialog, SetPasswordDialog } from './UserDialog';

function Profile({ user }: { user: User }) {
  const t = useMessages();
  const { manager, mobile, dingtalk } = user.info;
  return (
    <Panel title={t.profile}>
      <Facts
        facts={[
          [t.id, user.id],
          [t.firstName, user.firstName],
          [t.lastName, user.lastName],
          [t.email, user.email],
          [t.mobile, mobile],
          [t.dingtalk, dingtalk],
          [t.manager, manager ? <EntryLink kind="users" id={manager} /> : t.nobody],
          [t.tenant, user.tenantId],
          [t.signIn, user.hasPassword ? t.withPassword : t.withoutPassword],
        ]}
      />
    </Panel>
  );
}

function Memberships({ user }: { user: User }) {
  const t = useMessages();
  const mayChange = useManagesGroups();
  const add = (
    <PickButton label={t.addToGroup} kind="groups" except={user.groups} onPick={(group) => addMember(group, user.id)} />
  );
  return (
    <Panel title={t.sections.groups} actions={mayChange && add} flex={1}>
      <Group gap="xs">
        {user.groups.map((group) => (
          <EntryChip key={group} kind="groups" id={group}>
            {mayChange && <RemoveButton name={group} remove={() => removeMember(group, user.id)} />}
          </EntryChip>
        ))}
        {user.groups.length === 0 && <Text c="dimmed">{t.inNoGroup}</Text>}
      </Group>
    </Panel>
  );
}

function Actions({ user }: { user: User }) {
  const t = useMessages();
  const common = useCommon();
  const isSelf = useMe().id === user.id;
  return (
    <>
      <DialogButton
        variant="default"
        leftSection={<IconPencil size={16} />}
        dialog={(close) => <EditUserDialog user={user} onClose={close} />}
      >
        {common.edit}
      </DialogButton>
      {!isSelf && (
        <DialogButton
          variant="default"
          leftSection={<IconLock size={16} />}
          dialog={(close) => <SetPasswordDialog user={user} onClose={close} />}
        >
          {t.setPassword}
        </DialogButton>
      )}
      {!isSelf && user.id !== firstUser && <DeleteButton kind="users" id={user.id} />}
    </>
  );
}

export function UserPage({ id }: { id: string }) {
  const t = useMessages();
  const query = useEntry<User>('users', id);
  const isFirst = id === firstUser;
  return (
    <Page
      title={query.data?.name ?? id}
      parents={[{ label: t.sections.users, href: '/admin/users' }]}
      actions={query.isSuccess && <Actions user={query.data} />}
    >
      <Loaded query={query}>
        {(user) => (
          <>
            <SimpleGrid cols={{ base: 1, md: 2 }}>
              <Stack>
                <Profile user={user} />
                <Memberships user={user} />
              </Stack>
              <RoleSwitches
                kind="users"
                id={id}
                granted={isFirst ? privileges : user.privileges}
                inherited={user.groupPrivileges}
                readOnly={isFirst}
              />
            </SimpleGrid>
            <TokenPanel user={id} title={t.sections.tokens} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
