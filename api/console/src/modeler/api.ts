import { api, type Paged, path, request } from '../shell/http';

export interface Definition {
  id: string;
  key: string;
  name: string | null;
  version: number;
  /** The URL of its file. */
  resource: string;
  tenantId: string | null;
}

export interface Finding {
  line: number | null;
  id: string | null;
  message: string;
}

export interface Verdict {
  processes: string[];
  problems: Finding[];
  warnings: Finding[];
}

export const DEFINITIONS = '/process-api/repository/process-definitions';

const asFile = (content: BlobPart) => new Blob([content], { type: 'application/xml' });

/** The server reads the file in whatever encoding it has, and adds the coordinates that it lacks. */
export async function readModel(file: Blob | string): Promise<string> {
  return (await request('POST', '/api/v1/layouts', asFile(file))).text();
}

export async function readDefinition(id: string) {
  const url = DEFINITIONS + path`/${id}`;
  const [definition, file] = await Promise.all([api.get<Definition>(url), request('GET', `${url}/resourcedata`)]);
  return { definition, text: await readModel(await file.blob()) };
}

export async function check(text: string, signal: AbortSignal): Promise<Verdict> {
  const { files } = await api.post<{ files: [Verdict] }>('/api/v1/checks', asFile(text), signal);
  return files[0];
}

/** Gives the new definitions. */
export async function deploy(fileName: string, text: string, tenantId?: string): Promise<Definition[]> {
  const form = new FormData();
  if (tenantId) form.set('tenantId', tenantId);
  form.set('file', asFile(text), fileName);
  const { id } = await api.post<{ id: string }>('/process-api/repository/deployments', form);
  return (await api.get<Paged<Definition>>(DEFINITIONS, { deploymentId: id })).data;
}
