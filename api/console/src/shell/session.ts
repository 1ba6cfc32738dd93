import { useQuery } from '@tanstack/react-query';
import { createContext, useContext } from 'react';
import { api, ApiError, setCsrfToken } from './http';
import { meKey, queryClient } from './queries';

export type Privilege = 'worker' | 'designer' | 'operator' | 'on-behalf' | 'administrator';

export interface Me {
  id: string;
  name?: string;
  groups: string[];
  /** With those that they imply: an operator is also a designer. */
  privileges: Privilege[];
  tenantId?: string;
  mayIssueTokens: boolean;
  mayChangePassword: boolean;
  /** Only in a session, as opposed to a sign-in by a gateway. */
  csrfToken?: string;
}

/** A new password ends the session, so nobody may ask who is signed in until the next one is open. */
let renewal: Promise<unknown> = Promise.resolve();

async function fetchMe(): Promise<Me | null> {
  await renewal;
  try {
    const me = await api.get<Me>('/api/v1/me');
    setCsrfToken(me.csrfToken);
    return me;
  } catch (error) {
    if (error instanceof ApiError && error.status === 401) return null;
    throw error;
  }
}

/** Its data is null while nobody is signed in. */
export const useSession = () => useQuery({ queryKey: meKey, queryFn: fetchMe });

export const MeContext = createContext<Me | null>(null);

/** The person who is signed in. */
export const useMe = () => useContext(MeContext)!;

export const useMay = (privilege: Privilege) => useMe().privileges.includes(privilege);

const openSession = (user: string, password: string) => api.post('/api/v1/session', { user, password });

/** False if the password was right, but the browser did not keep the cookie. */
export async function signIn(user: string, password: string): Promise<boolean> {
  await openSession(user, password);
  await queryClient.refetchQueries({ queryKey: meKey });
  return queryClient.getQueryData(meKey) !== null;
}

export async function changePassword(user: string, currentPassword: string, password: string) {
  const change = api.put('/api/v1/me/password', { currentPassword, password }).then(() => openSession(user, password));
  renewal = Promise.allSettled([change]);
  await change;
  await queryClient.refetchQueries({ queryKey: meKey });
}

export async function signOut() {
  await api.delete('/api/v1/session');
  location.assign('/');
}
