import { Grid } from '@mantine/core';
import { IconPencil, IconUsers } from '@tabler/icons-react';
import { DialogButton } from '../ui/DialogButton';
import { Loaded } from '../ui/Loaded';
import { useCommon } from '../ui/messages';
import { Page } from '../ui/Page';
import { Panel } from '../ui/Panel';
import { Empty } from '../ui/states';
import { addMember, type Group, removeMember, useEntry, useManagesGroups, type User } from './directory';
import { GroupDialog } from './GroupDialog';
import { useMessages } from './messages';
import { DeleteButton, PickButton, RemoveButton } from './parts';
import { RoleSwitches } from './RoleSwitches';
import { UserTable } from './UserTable';

function Members({ group }: { group: string }) {
  const t = useMessages();
  const mayChange = useManagesGroups();
  const add = <PickButton label={t.addMember} kind="users" onPick={(user) => addMember(group, user)} />;
  const remove = ({ id }: User) => <RemoveButton name={id} remove={() => removeMember(group, id)} />;
  return (
    <Panel flush title={t.members} actions={mayChange && add}>
      <UserTable
        filter={{ group }}
        action={mayChange ? remove : undefined}
        empty={<Empty icon={IconUsers} title={t.noMembers} />}
      />
    </Panel>
  );
}

export function GroupPage({ id }: { id: string }) {
  const t = useMessages();
  const common = useCommon();
  const mayChange = useManagesGroups();
  const query = useEntry<Group>('groups', id);
  const actions = mayChange && query.isSuccess && (
    <>
      <DialogButton
        variant="default"
        leftSection={<IconPencil size={16} />}
        dialog={(close) => <GroupDialog group={query.data} onClose={close} />}
      >
        {common.edit}
      </DialogButton>
      <DeleteButton kind="groups" id={id} />
    </>
  );
  return (
    <Page
      title={query.data?.name || id}
      subtitle={[id, query.data?.type].filter(Boolean).join(' · ')}
      parents={[{ label: t.sections.groups, href: '/admin/groups' }]}
      actions={actions}
    >
      <Loaded query={query}>
        {(group) => (
          <Grid>
            <Grid.Col span={{ base: 12, lg: 8 }}>
              <Members group={id} />
            </Grid.Col>
            <Grid.Col span={{ base: 12, lg: 4 }}>
              <RoleSwitches kind="groups" id={id} granted={group.privileges} readOnly={!mayChange} />
            </Grid.Col>
          </Grid>
        )}
      </Loaded>
    </Page>
  );
}
