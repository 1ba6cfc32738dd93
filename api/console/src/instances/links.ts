import { path, withParams } from '../shell/http';

/** The list's URL has the same names as the API's search. */
export const noFilter = {
  search: '',
  state: '',
  processDefinitionKey: '',
  processDefinitionId: '',
  nodeId: '',
  tenantId: '',
  startedAfter: '',
  startedBefore: '',
  endedAfter: '',
  variableName: '',
  variableValue: '',
};

export type InstanceFilter = Partial<typeof noFilter>;

export const instancesHref = (filter: InstanceFilter) => withParams('/instances', filter);
export const instanceHref = (id: string) => path`/instances/${id}`;
export const definitionHref = (id: string) => path`/definitions/${id}`;
