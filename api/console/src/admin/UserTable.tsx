import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { api } from '../shell/http';
import type { Column } from '../ui/DataTable';
import { useCommon } from '../ui/messages';
import { PagedTable } from '../ui/PagedTable';
import { firstUser, listUrl, pageOf, privileges, type User } from './directory';
import { useMessages } from './messages';
import { EntryLink, RoleBadges } from './parts';

function rolesOf(user: User) {
  const held = [...user.privileges, ...user.groupPrivileges, ...(user.id === firstUser ? ['administrator'] : [])];
  return privileges.filter((role) => held.includes(role));
}

interface Props {
  filter: { search?: string; group?: string };
  /** A control at the end of each row. */
  action?: (user: User) => ReactNode;
  empty: ReactNode;
}

export function UserTable({ filter, action, empty }: Props) {
  const t = useMessages();
  const common = useCommon();
  const columns: Column<User>[] = [
    { title: t.id, value: ({ id }) => id, render: ({ id }) => <EntryLink kind="users" id={id} fw={500} /> },
    {
      title: common.name,
      value: ({ name }) => name,
      render: ({ name, tenantId }) => (
        <>
          {name}{' '}
          {tenantId && (
            <Badge color="gray" title={t.tenant}>
              {tenantId}
            </Badge>
          )}
        </>
      ),
    },
    { title: t.email, value: ({ email }) => email, visibleFrom: 'md' },
    { title: t.manager, value: ({ info }) => info.manager, visibleFrom: 'sm' },
    {
      title: t.sections.roles,
      value: (user) => rolesOf(user).join(', '),
      render: (user) => <RoleBadges roles={rolesOf(user)} />,
    },
  ];
  if (!filter.group) {
    columns.splice(-1, 0, { title: t.sections.groups, value: ({ groups }) => groups.join(', '), visibleFrom: 'md' });
  }
  if (action) columns.push({ title: common.actions, render: action, align: 'right' });
  return (
    <PagedTable
      label={t.sections.users}
      columns={columns}
      rowKey={({ id }) => id}
      href={({ id }) => pageOf('users', id)}
      queryKey={['users', filter]}
      load={(slice, signal) => api.get(listUrl('users'), { ...filter, ...slice }, signal)}
      csv="users.csv"
      empty={empty}
    />
  );
}
