import { Tabs } from '@mantine/core';
import { Redirect, Route, Switch, useLocation } from 'wouter';
import { Forbidden, NotFound } from '../shell/dead-ends';
import { useMay } from '../shell/session';
import { IdRoute } from '../ui/IdRoute';
import { Page } from '../ui/Page';
import { useManagesGroups } from './directory';
import { GroupPage } from './GroupPage';
import { Groups } from './Groups';
import { useMessages } from './messages';
import { Reference } from './reference/Reference';
import { Roles } from './Roles';
import { Tokens } from './Tokens';
import { UserPage } from './UserPage';
import { Users } from './Users';

const views = { users: Users, groups: Groups, roles: Roles, tokens: Tokens, api: Reference };
type Section = keyof typeof views;

function useOpenSections(): Section[] {
  const isAdministrator = useMay('administrator');
  const managesGroups = useManagesGroups();
  if (!isAdministrator) return ['tokens', 'api'];
  return managesGroups ? ['users', 'groups', 'roles', 'tokens', 'api'] : ['users', 'groups', 'tokens', 'api'];
}

function SectionPage({ section }: { section: Section }) {
  const t = useMessages();
  const sections = useOpenSections();
  const [, navigate] = useLocation();
  const View = views[section];
  return (
    <Page title={sections.includes('users') ? t.title : t.ownTitle}>
      <Tabs value={section} onChange={(next) => navigate(`/admin/${next}`)}>
        <Tabs.List mb="md">
          {sections.map((each) => (
            <Tabs.Tab key={each} value={each}>
              {t.sections[each]}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value={section}>
          <View />
        </Tabs.Panel>
      </Tabs>
    </Page>
  );
}

export default function Admin() {
  const sections = useOpenSections();
  const section = useLocation()[0].split('/')[2] as Section | undefined;
  if (!section) return <Redirect to={`/admin/${sections[0]}`} replace />;
  if (!Object.hasOwn(views, section)) return <NotFound />;
  if (!sections.includes(section)) return <Forbidden needs="administrator" />;
  return (
    <Switch>
      <IdRoute path="/admin/users/:id">{(id) => <UserPage key={id} id={id} />}</IdRoute>
      <IdRoute path="/admin/groups/:id">{(id) => <GroupPage key={id} id={id} />}</IdRoute>
      <Route path="/admin/:section">
        <SectionPage section={section} />
      </Route>
      <Route>
        <NotFound />
      </Route>
    </Switch>
  );
}
