// The browser's part of tools/bench-console. Reads {url, user, password} and prints a list of {name, ms, judged}.
import { json } from 'node:stream/consumers';
import { chromium, request } from 'playwright-core';

const { url, user, password } = /** @type {Record<'url' | 'user' | 'password', string>} */ (await json(process.stdin));
const patienceMs = 600_000;
const rounds = 3;

const authorization = `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;
const server = await request.newContext({ baseURL: url, extraHTTPHeaders: { authorization } });
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
const page = await browser.newPage({ baseURL: url, locale: 'en', viewport: { width: 1440, height: 900 } });
page.setDefaultTimeout(patienceMs);
await page.request.post('/api/v1/session', { data: { user, password }, failOnStatusCode: true });

/** @type {{ name: string, ms: number, judged: boolean }[]} */
const figures = [];

/** @type {<Answer>(path: string, data?: object) => Promise<Answer>} */
async function call(path, data) {
  const answer = await server.fetch(`/process-api/${path}`, {
    method: data ? 'POST' : 'GET',
    data,
    failOnStatusCode: true,
  });
  /** @type {unknown} */
  const body = JSON.parse((await answer.text()) || 'null');
  return /** @type {never} */ (body);
}

/** @param {string} list */
async function firstIdIn(list) {
  /** @type {{ data: { id: string }[] }} */
  const { data } = await call(list);
  return data[0]?.id ?? '';
}

/** Gives the instance's id, and that of its task, which is the user's. */
async function startInstance({ note = 'more', sound = true } = {}) {
  const variables = Object.entries({ note, sound }).map(([name, value]) => ({ name, value }));
  /** @type {{ id: string }} */
  const { id } = await call('runtime/process-instances', {
    processDefinitionKey: 'order',
    businessKey: note,
    variables,
  });
  return { id, task: `runtime/tasks/${await firstIdIn(`runtime/tasks?processInstanceId=${id}`)}` };
}

/** Until the page has the element and loads nothing. @param {string} selector */
const usable = (selector) =>
  page.waitForFunction(
    (wanted) => document.querySelector(wanted) && !document.querySelector('[data-loading]'),
    selector,
  );

/** The time from the start of a navigation, with its scripts and sign-in. @type {(path: string, selector: string) => Promise<number>} */
async function open(path, selector) {
  await page.goto(path, { waitUntil: 'commit' });
  await usable(selector);
  return page.evaluate(() => performance.now());
}

/** Notes the median of a few rounds. @type {(name: string, measure: () => Promise<number>) => Promise<void>} */
async function note(name, measure) {
  const times = [];
  for (let round = 0; round < rounds; ++round) times.push(await measure());
  figures.push({ name, ms: times.sort((a, b) => a - b)[rounds >> 1] ?? 0, judged: true });
}

/**
 * The time from the answer to a change until the page shows it.
 * @param {(note: string) => Promise<unknown>} change
 * @param {string} [selector] The element whose text changes. Without it, the note appears.
 */
async function changeShows(change, selector) {
  const before = selector ? await page.locator(selector).first().textContent() : null;
  const text = `new-${Date.now()}`;
  await change(text);
  const start = performance.now();
  await page.waitForFunction(
    ({ selector, before, text }) =>
      selector ? document.querySelector(selector)?.textContent !== before : document.body.textContent.includes(text),
    { selector, before, text },
  );
  return performance.now() - start;
}

const running = 'a[href$="state=running"]';
const rows = 'main tbody tr';
const node = '.djs-overlay button';
const start = (/** @type {string} */ note) => startInstance({ note });

async function assign(/** @type {string} */ note) {
  await server.put(`/process-api/${(await startInstance({ note })).task}`, { data: { assignee: user } });
}

async function fail() {
  await call((await startInstance({ sound: false })).task, { action: 'complete' });
}

const definition = await firstIdIn('repository/process-definitions?key=order');
const week = new Date(Date.now() - 7 * 86_400_000).toISOString();

/** @type {[name: string, path: string, selector: string, change?: (note: string) => Promise<unknown>, changing?: string][]} */
const views = [
  ['Overview', '/', '[role=img][aria-label^=Started]', start, running],
  ['Definitions', '/definitions', rows, start, `tr:has(a[href*="Key=order"]) ${running}`],
  [
    'Definition',
    `/definitions/${encodeURIComponent(definition)}`,
    `.djs-overlay ${running}`,
    start,
    `.djs-overlay ${running}`,
  ],
  ['Instances', '/instances', rows, start],
  ['Instances, failed', '/instances?state=failed', rows],
  ['Instances of a rare definition', '/instances?processDefinitionKey=audit&state=failed', rows],
  ['Instances by business key', '/instances?search=order-100', rows],
  ['Instances by a common variable', '/instances?variableName=amount&variableValue=1200', rows],
  ['Instances a week old', `/instances?startedBefore=${week}`, rows],
  ['Repair', '/repair', rows, fail, rows],
  ['Inbox', '/inbox', rows, assign],
];

figures.push({ name: 'First page after a start', ms: await open('/', running), judged: true });
await page.locator('[data-counting]').waitFor({ state: 'detached' });
figures.push({ name: 'Counting everything once', ms: await page.evaluate(() => performance.now()), judged: false });

for (const [name, path, selector, change, changing] of views) {
  await note(`${name}: usable`, () => open(path, selector));
  if (change) await note(`${name}: a change shows`, () => changeShows(change, changing));
}
await note('Instance: usable', async () => open(`/instances/${(await startInstance()).id}`, node));
await note('Instance: a change shows', async () => {
  const { id, task } = await startInstance();
  await open(`/instances/${id}`, node);
  return changeShows(() => call(task, { action: 'complete' }), '[aria-label=Situation]');
});

await browser.close();
await server.dispose();
console.log(JSON.stringify(figures));
