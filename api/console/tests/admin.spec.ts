import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { expect, expectAccessible, hostile, screenshot, type Sluice, test } from './support';

async function fill(page: Page, button: string, fields: Record<string, string>) {
  await page.getByRole('button', { name: button }).first().click();
  for (const [name, value] of Object.entries(fields)) {
    await page
      .getByRole('dialog')
      .getByLabel(new RegExp(`^${name}( \\*)?$`))
      .fill(value);
  }
}

async function pick(page: Page, label: string, id: string) {
  const input = page.getByRole('dialog').getByRole('textbox', { name: label });
  await input.click();
  await input.fill(id);
  await page.getByRole('option', { name: id }).click();
}

async function submit(page: Page) {
  await page.getByRole('dialog').locator('[type=submit]').click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

async function hireStaff(sluice: Sluice) {
  const staff = Array.from({ length: 30 }, (_, index) => `staff${String(index).padStart(2, '0')}`);
  await sluice.post('/api/v1/directory/sync', {
    users: [
      { id: 'ann', displayName: '安然', email: 'ann@example.com', manager: 'bo', mobile: '555 0100' },
      { id: 'bo', displayName: 'Bo', email: 'bo@example.com' },
      ...staff.map((id) => ({ id, displayName: `Staff ${id.slice(5)}`, email: `${id}@example.com`, manager: 'ann' })),
    ],
    groups: [
      { id: 'operations', name: 'Operations', type: 'department', members: ['ann', 'bo', 'staff01'] },
      { id: 'finance', name: '财务部', type: 'department', members: staff.slice(2, 9) },
    ],
  });
  await sluice.call('PUT', '/api/v1/privileges/operator/groups/operations');
  await sluice.call('PUT', '/api/v1/privileges/designer/users/ann');
  await sluice.post('/api/v1/tokens', { userId: 'ann', name: 'Nightly report' });
  await sluice.post('/api/v1/tokens', { name: 'Deployment pipeline', expiresAt: '2099-01-01T00:00:00Z' });
}

test('an administrator gives a new user a manager, a group and roles, and hostile text stays text', async ({
  page,
  sluice,
  signIn,
}) => {
  const id = encodeURIComponent(hostile);
  await signIn('admin', '/admin/groups');
  await fill(page, 'Add group', { Id: hostile, Name: hostile, Type: hostile });
  await submit(page);
  await page.getByRole('switch', { name: /^Operator/ }).click();

  await page.getByRole('link', { name: 'Administration' }).click();
  await fill(page, 'Add user', { Id: hostile, 'Display name': hostile, Email: hostile, Password: hostile });
  await submit(page);
  await page.reload();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(hostile);
  await fill(page, 'Edit', { 'First name': hostile, 'Last name': hostile, Mobile: hostile, 'DingTalk id': hostile });
  await pick(page, 'Manager', 'admin');
  await expectAccessible(page);
  await screenshot(page, 'admin-edit-user');
  await submit(page);
  await page.getByRole('button', { name: 'Add to group' }).click();
  await pick(page, 'Group', hostile);
  await submit(page);
  await expect(page.getByText('through a group')).toBeVisible();
  await page.getByRole('switch', { name: /^Worker/ }).click();
  await expect(page.getByRole('switch', { name: /^Worker/ })).toBeChecked();
  expect(await sluice.get(`/api/v1/directory/users?id=${id}`)).toMatchObject({
    data: [
      { hasPassword: true, info: { manager: 'admin', mobile: hostile }, groups: [hostile], privileges: ['worker'] },
    ],
  });

  await page.goto('/admin/users');
  await page.getByRole('searchbox').fill(hostile);
  await expect(page.getByText('1–1 of 1')).toBeVisible();
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export CSV' }).click();
  const csv = await readFile(await (await download).path(), 'utf8');
  expect(csv).toContain(`\r\n"'${hostile.replaceAll('"', '""')}",`);
  expect(csv).not.toContain('"=');

  await page.getByRole('link', { name: hostile }).first().click();
  await page.getByRole('button', { name: 'Delete' }).click();
  await submit(page);
  await expect(page).toHaveURL('/admin/users');
  await expect(page.getByText('1–1 of 1')).toBeVisible();
});

test('roles are granted and withdrawn, and lists keep their page in the URL', async ({ page, sluice, signIn }) => {
  await hireStaff(sluice);
  await signIn('admin', '/admin/roles');
  await page.getByRole('button', { name: 'Grant to group' }).first().click();
  await pick(page, 'Group', 'finance');
  await submit(page);
  await page.getByRole('button', { name: 'Remove ann' }).click();
  await expect(page.getByRole('link', { name: 'ann' })).toBeHidden();
  expect(await sluice.get('/api/v1/privileges')).toMatchObject({
    privileges: [{ groups: ['finance'] }, {}, { name: 'designer', users: [] }, {}, {}],
  });

  await page.getByRole('tab', { name: 'Users' }).click();
  await page.getByRole('button', { name: 'Next page' }).click();
  await page.reload();
  await expect(page.getByText('26–33 of 33')).toBeVisible();
});

test('a user issues a token, sees it once and revokes it', async ({ page, sluice, signIn }) => {
  await sluice.addUser('ann');
  await signIn('ann', '/admin');
  await fill(page, 'Issue token', { Name: hostile });
  await submit(page);
  const headers = { Authorization: `Bearer ${await page.getByText(/^sluice_/).textContent()}` };
  const status = async () => (await fetch(`${sluice.url}/api/v1/me`, { headers })).status;
  expect(await status()).toBe(200);
  await expect(page.getByRole('cell', { name: hostile })).toBeVisible();
  await expectAccessible(page);
  await screenshot(page, 'admin-new-token');

  await page.getByRole('button', { name: 'Revoke' }).click();
  await submit(page);
  expect(await status()).toBe(401);
});

test('every view of the administration is accessible', async ({ page, sluice, signIn }) => {
  await hireStaff(sluice);
  await signIn('admin', '/admin');
  const reference = `api?search=rewind&open=${encodeURIComponent('POST/api/v1/instances/{id}/rewind')}`;
  for (const [view, text] of [
    ['users', 'ann@example.com'],
    ['users/ann', 'Nightly report'],
    ['groups', '财务部'],
    ['groups/operations', 'bo@example.com'],
    ['roles', 'Nobody'],
    [reference, 'allBranches'],
  ] as const) {
    await page.goto(`/admin/${view}`);
    await expect(page.getByText(text).first()).toBeVisible();
    await expectAccessible(page);
    await screenshot(page, `admin-${view.replace(/\?.*/, '').replace('/', '-')}`);
  }
});
