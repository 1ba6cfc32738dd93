// The browser tests' harness. Each test has a server and a database of its own, and fails on any script error,
// violation of the content security policy, dialog or request to another host.
//
//     test('an operator sees …', async ({ page, sluice, signIn }) => {
//       await sluice.addUser('ann', { privileges: ['operator'] });
//       await signIn('ann', '/instances');
//       await expectAccessible(page);
//     });
//
// SLUICE_PROGRAM names another binary than build/sluice. With FRESH=1 the console comes from its sources, not from the
// binary. SCREENSHOTS names a folder for `screenshot`.
import { test as base, expect } from '@playwright/test';
import { serveFront } from '../../scripts/front.js';
import { password, Sluice } from './sluice';

export { expect } from '@playwright/test';
export { password, type Sluice } from './sluice';
export * from './views';

interface Fixtures {
  /** The server's configuration file: `test.use({ settings: '…' })`. */
  settings: string;
  sluice: Sluice;
  /** Signs the page in, in place of whoever was, and opens the path. */
  signIn: (user: string, path?: string) => Promise<void>;
}

export const test = base.extend<Fixtures>({
  settings: ['', { option: true }],

  async sluice({ settings }, use) {
    const sluice = await Sluice.start(settings);
    await use(sluice);
    await sluice.stop();
  },

  async baseURL({ sluice }, use) {
    const front = process.env.FRESH ? await serveFront({ sluice: sluice.url }) : undefined;
    await use(front?.url ?? sluice.url);
    front?.close();
  },

  async context({ context, baseURL }, use) {
    const faults: string[] = [];
    context.on('weberror', (error) => faults.push(String(error.error().stack)));
    context.on('console', (message) => {
      // The browser logs each refusal by the API, which the console is there to show.
      const isRefusal = /^Failed to load resource/.test(message.text()) && !message.location().url.includes('/assets/');
      if (message.type() === 'error' && !isRefusal) faults.push(`${message.text()} ${message.location().url}`);
    });
    context.on('request', (request) => {
      if (/^http/.test(request.url()) && new URL(request.url()).origin !== baseURL) faults.push(request.url());
    });
    context.on('dialog', (dialog) => {
      if (dialog.type() !== 'beforeunload') faults.push(`A dialog: ${dialog.message()}`);
      void dialog.accept();
    });
    await use(context);
    expect(faults).toEqual([]);
  },

  async signIn({ page }, use) {
    await use(async (user, path = '/') => {
      await page.goto('about:blank');
      await expect(await page.request.post('/api/v1/session', { data: { user, password } })).toBeOK();
      await page.goto(path);
    });
  },
});
