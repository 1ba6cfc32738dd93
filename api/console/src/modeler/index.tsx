import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { Redirect, Route, Switch } from 'wouter';
import { IdRoute } from '../ui/IdRoute';
import { Loaded } from '../ui/Loaded';
import { useUrlState } from '../ui/useUrlState';
import { readDefinition } from './api';
import blank from './blank.bpmn';
import { type Draft, newDraftKey } from './drafts';
import { ModelPage } from './ModelPage';
import { urlOf, useDrafts } from './useDrafts';

const unedited = { edited: false, time: '' };

function DefinitionModel({ id }: { id: string }) {
  const query = useQuery({ queryKey: ['modeler', id], queryFn: () => readDefinition(id), staleTime: Infinity });
  return (
    <Loaded query={query}>
      {({ definition, text }) => {
        const fileName = decodeURIComponent(definition.resource.slice(definition.resource.lastIndexOf('/') + 1));
        const original = { ...unedited, key: id, isOfDefinition: true, fileName, text };
        return <ModelPage key={id} original={original} definition={definition} />;
      }}
    </Loaded>
  );
}

/** Each new process has a key of its own, so that deploying it replaces no other. */
const blankModel = (key: string): Draft => ({
  ...unedited,
  key,
  fileName: '',
  text: blank.replaceAll('{key}', `process_${key.replace(/\W/g, '')}`),
});

/** With no draft named, it goes on with the latest unsaved work, or else starts a new model. */
function OwnModel() {
  const drafts = useDrafts();
  const [{ draft: key }] = useUrlState({ draft: '' });
  const start = useMemo(() => (key ? '' : urlOf(drafts.edited()[0] ?? { key: newDraftKey() })), [drafts, key]);
  return key ? <ModelPage key={key} original={blankModel(key)} /> : <Redirect to={start} replace />;
}

export default function Modeler() {
  return (
    <Switch>
      <IdRoute path="/modeler/:id">{(id) => <DefinitionModel id={id} />}</IdRoute>
      <Route component={OwnModel} />
    </Switch>
  );
}
