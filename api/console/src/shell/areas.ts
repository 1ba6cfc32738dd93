import {
  IconInbox,
  IconLayoutDashboard,
  IconListDetails,
  IconPencil,
  IconSettings,
  IconSitemap,
  IconTool,
} from '@tabler/icons-react';
import { queryOptions } from '@tanstack/react-query';
import type { Me, Privilege } from './session';

/** Each area's index.tsx loads when it is first visited, and routes everything under its path by whole paths. */
export const areas = [
  { name: 'overview', path: '/', needs: 'operator', Icon: IconLayoutDashboard, load: () => import('../overview') },
  {
    name: 'definitions',
    path: '/definitions',
    needs: 'designer',
    Icon: IconSitemap,
    load: () => import('../definitions'),
  },
  {
    name: 'instances',
    path: '/instances',
    needs: 'operator',
    Icon: IconListDetails,
    load: () => import('../instances'),
  },
  { name: 'repair', path: '/repair', needs: 'operator', Icon: IconTool, load: () => import('../repair') },
  { name: 'inbox', path: '/inbox', needs: null, Icon: IconInbox, load: () => import('../inbox') },
  { name: 'modeler', path: '/modeler', needs: 'designer', Icon: IconPencil, load: () => import('../modeler') },
  { name: 'admin', path: '/admin', needs: null, Icon: IconSettings, load: () => import('../admin') },
] as const;

export type Area = (typeof areas)[number];

/** A query, not React's `lazy`, which keeps its fallback on the screen for at least 300 ms. */
export const codeOf = (area: Area) =>
  queryOptions({
    queryKey: ['code', area.name],
    queryFn: area.load,
    staleTime: Infinity,
    gcTime: Infinity,
    throwOnError: true,
  });

export const areaAt = (location: string) => areas.find(({ path }) => path === `/${location.split('/')[1]}`);

export const holds = (me: Me, privilege: Privilege | null) => !privilege || me.privileges.includes(privilege);
