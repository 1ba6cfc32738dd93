import { useQuery } from '@tanstack/react-query';
import { api, ApiError, type Paged, path } from '../shell/http';
import { type Privilege, useMe } from '../shell/session';

export const privileges: Privilege[] = ['administrator', 'operator', 'designer', 'worker', 'on-behalf'];

/** The user who has every privilege, and cannot be deleted. */
export const firstUser = 'admin';

export interface User {
  id: string;
  name: string | null;
  firstName: string | null;
  lastName: string | null;
  displayName: string | null;
  email: string | null;
  tenantId: string | null;
  hasPassword: boolean;
  info: Record<string, string | undefined>;
  groups: string[];
  privileges: Privilege[];
  groupPrivileges: Privilege[];
}

export interface Group {
  id: string;
  name: string | null;
  type: string | null;
  memberCount: number;
  privileges: Privilege[];
}

export type Kind = 'users' | 'groups';

export const listUrl = (kind: Kind) => `/api/v1/directory/${kind}`;
export const identityUrl = (kind: Kind, id: string) => path`/process-api/identity/${kind}/${id}`;
export const pageOf = (kind: Kind, id: string) => path`/admin/${kind}/${id}`;

export function useEntry<Entry>(kind: Kind, id: string) {
  return useQuery({
    queryKey: [kind, id],
    async queryFn({ signal }) {
      const [entry] = (await api.get<Paged<Entry>>(listUrl(kind), { id }, signal)).data;
      if (!entry) throw new ApiError(404, id);
      return entry;
    },
  });
}

/** Groups belong to the whole server, so an administrator who is bound to a tenant only sees them. */
export const useManagesGroups = () => !useMe().tenantId;

export const addMember = (group: string, userId: string) =>
  api.post(`${identityUrl('groups', group)}/members`, { userId });
export const removeMember = (group: string, user: string) =>
  api.delete(identityUrl('groups', group) + path`/members/${user}`);

export function setGranted(privilege: Privilege, kind: Kind, id: string, isGranted: boolean) {
  const url = path`/api/v1/privileges/${privilege}/${kind}/${id}`;
  return isGranted ? api.put(url) : api.delete(url);
}

/** An empty value removes the entry. */
export async function saveInfo(user: User, key: string, value: string) {
  const entries = `${identityUrl('users', user.id)}/info`;
  const old = user.info[key];
  if (value === (old ?? '')) return;
  if (!value) await api.delete(`${entries}/${key}`);
  else if (old === undefined) await api.post(entries, { key, value });
  else await api.put(`${entries}/${key}`, { value });
}
