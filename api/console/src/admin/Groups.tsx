import { IconPlus, IconSearch, IconUsers } from '@tabler/icons-react';
import { api } from '../shell/http';
import type { Column } from '../ui/DataTable';
import { DialogButton } from '../ui/DialogButton';
import { useCommon } from '../ui/messages';
import { PagedTable } from '../ui/PagedTable';
import { Panel } from '../ui/Panel';
import { SearchInput } from '../ui/SearchInput';
import { Empty } from '../ui/states';
import { useUrlState } from '../ui/useUrlState';
import { type Group, listUrl, pageOf, useManagesGroups } from './directory';
import { GroupDialog } from './GroupDialog';
import { useMessages } from './messages';
import { EntryLink, RoleBadges } from './parts';

export function Groups() {
  const t = useMessages();
  const common = useCommon();
  const [filter, setFilter] = useUrlState({ search: '' });
  const columns: Column<Group>[] = [
    { title: t.id, value: ({ id }) => id, render: ({ id }) => <EntryLink kind="groups" id={id} fw={500} /> },
    { title: common.name, value: ({ name }) => name },
    { title: t.type, value: ({ type }) => type, visibleFrom: 'sm' },
    {
      title: t.sections.roles,
      value: (group) => group.privileges.join(', '),
      render: (group) => <RoleBadges roles={group.privileges} />,
    },
    { title: t.members, value: ({ memberCount }) => memberCount, align: 'right' },
  ];
  const actions = (
    <>
      <SearchInput label={t.find.groups} value={filter.search} onChange={(search) => setFilter({ search })} mr="auto" />
      {useManagesGroups() && (
        <DialogButton leftSection={<IconPlus size={16} />} dialog={(close) => <GroupDialog onClose={close} />}>
          {t.addGroup}
        </DialogButton>
      )}
    </>
  );
  const empty = filter.search ? (
    <Empty icon={IconSearch} title={common.noMatch} />
  ) : (
    <Empty icon={IconUsers} title={t.noGroups} hint={t.noGroupsHint} />
  );
  return (
    <Panel flush actions={actions}>
      <PagedTable
        label={t.sections.groups}
        columns={columns}
        rowKey={({ id }) => id}
        href={({ id }) => pageOf('groups', id)}
        queryKey={['groups', filter]}
        load={(slice, signal) => api.get(listUrl('groups'), { ...filter, ...slice }, signal)}
        csv="groups.csv"
        empty={empty}
      />
    </Panel>
  );
}
