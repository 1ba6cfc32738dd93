import { Route, Switch } from 'wouter';
import { NotFound } from '../shell/dead-ends';
import { IdRoute } from '../ui/IdRoute';
import { BulkPage } from './BulkPage';
import { BulksPage } from './BulksPage';
import { GroupPage } from './GroupPage';
import { GroupsPage } from './GroupsPage';
import { LogPage } from './LogPage';

export default function Repair() {
  return (
    <Switch>
      <Route path="/repair" component={GroupsPage} />
      <IdRoute path="/repair/groups/:id">{(id) => <GroupPage key={id} id={id} />}</IdRoute>
      <Route path="/repair/bulk" component={BulksPage} />
      <IdRoute path="/repair/bulk/:id">{(id) => <BulkPage id={id} />}</IdRoute>
      <Route path="/repair/log" component={LogPage} />
      <Route component={NotFound} />
    </Switch>
  );
}
