import { Route, Switch } from 'wouter';
import { IdRoute } from '../ui/IdRoute';
import { InstancePage } from './InstancePage';
import { InstancesPage } from './InstancesPage';

export default function Instances() {
  return (
    <Switch>
      <IdRoute path="/instances/:id">{(id) => <InstancePage key={id} id={id} />}</IdRoute>
      <Route component={InstancesPage} />
    </Switch>
  );
}
