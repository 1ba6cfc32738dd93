import { Route, Switch } from 'wouter';
import { NotFound } from '../shell/dead-ends';
import { IdRoute } from '../ui/IdRoute';
import { folderHref, FolderPage, folders } from './FolderPage';
import { NewRequestPage } from './NewRequestPage';
import { RequestPage } from './RequestPage';
import { TaskPage } from './TaskPage';

export default function Inbox() {
  return (
    <Switch>
      {folders.map((folder) => (
        <Route key={folder} path={folderHref(folder)}>
          <FolderPage folder={folder} />
        </Route>
      ))}
      <Route path="/inbox/new" component={NewRequestPage} />
      <IdRoute path="/inbox/tasks/:id">{(id) => <TaskPage key={id} id={id} />}</IdRoute>
      <IdRoute path="/inbox/requests/:id">{(id) => <RequestPage key={id} id={id} />}</IdRoute>
      <Route component={NotFound} />
    </Switch>
  );
}
