import {
  IconInbox,
  IconLayoutDashboard,
  IconListDetails,
  IconPencil,
  IconSettings,
  IconSitemap,
  IconTool,
} from '@tabler/icons-react';
import { lazy } from 'react';
import type { Me, Privilege } from './session';

/** Each area's index.tsx loads when it is first visited, and routes everything under its path by whole paths. */
export const areas = [
  {
    name: 'overview',
    path: '/',
    needs: 'operator',
    Icon: IconLayoutDashboard,
    Pages: lazy(() => import('../overview')),
  },
  {
    name: 'definitions',
    path: '/definitions',
    needs: 'designer',
    Icon: IconSitemap,
    Pages: lazy(() => import('../definitions')),
  },
  {
    name: 'instances',
    path: '/instances',
    needs: 'operator',
    Icon: IconListDetails,
    Pages: lazy(() => import('../instances')),
  },
  { name: 'repair', path: '/repair', needs: 'operator', Icon: IconTool, Pages: lazy(() => import('../repair')) },
  { name: 'inbox', path: '/inbox', needs: null, Icon: IconInbox, Pages: lazy(() => import('../inbox')) },
  { name: 'modeler', path: '/modeler', needs: 'designer', Icon: IconPencil, Pages: lazy(() => import('../modeler')) },
  { name: 'admin', path: '/admin', needs: null, Icon: IconSettings, Pages: lazy(() => import('../admin')) },
] as const;

export const areaAt = (location: string) => areas.find(({ path }) => path === `/${location.split('/')[1]}`);

export const holds = (me: Me, privilege: Privilege | null) => !privilege || me.privileges.includes(privilege);
