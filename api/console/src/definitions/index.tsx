import { Route, Switch } from 'wouter';
import { IdRoute } from '../ui/IdRoute';
import { DefinitionPage } from './DefinitionPage';
import { DefinitionsPage } from './DefinitionsPage';

export default function Definitions() {
  return (
    <Switch>
      <IdRoute path="/definitions/:id">{(id) => <DefinitionPage id={id} />}</IdRoute>
      <Route component={DefinitionsPage} />
    </Switch>
  );
}
