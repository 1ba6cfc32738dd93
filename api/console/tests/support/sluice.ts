import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmod, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from '@playwright/test';

const repository = fileURLToPath(new URL('../../../..', import.meta.url));
const program = process.env.SLUICE_PROGRAM ?? path.join(repository, 'build/sluice');

/** The password of every user in the tests. */
export const password = 'a long phrase 口令';

const basic = (user: string) => `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** The real program on a private database, with calls that prepare data through its APIs. */
export class Sluice {
  private constructor(
    readonly url: string,
    readonly folder: string,
    private readonly child: ChildProcess,
  ) {}

  /** `settings` is the text of a configuration file. */
  static async start(settings: string): Promise<Sluice> {
    const folder = await mkdtemp(path.join(tmpdir(), 'sluice-console-'));
    // Under root, PostgreSQL runs as another user.
    await chmod(folder, 0o755);
    await writeFile(path.join(folder, 'sluice.toml'), settings);
    const address = `127.0.0.1:${await freePort()}`;
    const flags = ['--listen', address, '--data', 'data', '--config', 'sluice.toml', '--log-level', 'error'];
    const env = { PATH: process.env.PATH, SLUICE_ADMIN_PASSWORD: password };
    const child = spawn(program, ['serve', ...flags], { cwd: folder, env, stdio: ['ignore', 'ignore', 'inherit'] });
    const sluice = new Sluice(`http://${address}`, folder, child);
    await expect(() => sluice.get('/health')).toPass({ timeout: 90_000, intervals: [100] });
    return sluice;
  }

  async stop() {
    if (this.child.kill()) await once(this.child, 'exit');
    await rm(this.folder, { recursive: true });
  }

  /** Throws unless the status is 2xx. */
  async call<Answer = unknown>(method: string, url: string, body?: unknown, user = 'admin'): Promise<Answer> {
    const isRaw = body === undefined || body instanceof FormData || body instanceof Blob;
    const headers = { Authorization: basic(user), ...(isRaw ? {} : { 'Content-Type': 'application/json' }) };
    const response = await fetch(this.url + url, { method, headers, body: isRaw ? body : JSON.stringify(body) });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${url}: ${response.status} ${text}`);
    return (text && response.headers.get('Content-Type')?.includes('json') ? JSON.parse(text) : text) as Answer;
  }

  get<Answer = unknown>(url: string, user?: string) {
    return this.call<Answer>('GET', url, undefined, user);
  }

  post<Answer = unknown>(url: string, body: unknown = {}, user?: string) {
    return this.call<Answer>('POST', url, body, user);
  }

  /** Makes the user, and any of the groups that is missing. Other fields, such as `displayName`, are Flowable's. */
  async addUser(
    id: string,
    {
      privileges = [],
      groups = [],
      ...fields
    }: Record<string, unknown> & { privileges?: string[]; groups?: string[] } = {},
  ) {
    await this.post('/process-api/identity/users', { id, password, ...fields });
    for (const privilege of privileges)
      await this.call('PUT', `/api/v1/privileges/${privilege}/users/${encodeURIComponent(id)}`);
    for (const group of groups) {
      const url = `/process-api/identity/groups/${encodeURIComponent(group)}`;
      await this.get(url).catch(() => this.post('/process-api/identity/groups', { id: group, name: group }));
      await this.post(`${url}/members`, { userId: id });
    }
  }

  /** Deploys a model, and gives the id of its first definition. */
  async deploy(xml: string, name = 'model.bpmn20.xml'): Promise<string> {
    const form = new FormData();
    form.set('file', new Blob([xml]), name);
    const { id } = await this.post<{ id: string }>('/process-api/repository/deployments', form);
    const { data } = await this.get<{ data: { id: string }[] }>(
      `/process-api/repository/process-definitions?deploymentId=${id}`,
    );
    return data[0]!.id;
  }

  /** `file` is under samples/. */
  async deploySample(file: string) {
    return this.deploy(await readFile(path.join(repository, 'samples', file), 'utf8'), path.basename(file));
  }

  /** Starts the newest version of a definition, and gives the instance's id. */
  async startInstance(
    key: string,
    values: Record<string, unknown> = {},
    { businessKey, user }: { businessKey?: string; user?: string } = {},
  ) {
    const variables = Object.entries(values).map(([name, value]) => ({ name, value }));
    const body = { processDefinitionKey: key, businessKey, variables };
    return (await this.post<{ id: string }>('/process-api/runtime/process-instances', body, user)).id;
  }
}
