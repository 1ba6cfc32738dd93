import { createHmac } from 'node:crypto';
import type { Page } from '@playwright/test';
import { expect, expectAccessible, hostile, password, screenshot, test } from './support';

async function fillSignIn(page: Page, user: string, typed: string) {
  await page.getByLabel('User name').fill(user);
  await page.getByLabel('Password', { exact: true }).fill(typed);
  await page.keyboard.press('Enter');
}

async function chooseInMenu(page: Page, name: string) {
  await page.getByRole('button', { name: /^(Account|账号)/ }).click();
  await page.getByRole('menuitem', { name }).click();
}

test('a link leads through the sign-in to its page, and the cookie is hidden from scripts', async ({ page }) => {
  await page.goto('/admin/groups?search=x');
  await fillSignIn(page, hostile, 'wrong');
  await expect(page.getByRole('alert')).toHaveText('The user name or the password is wrong.');
  await expectAccessible(page);
  await screenshot(page, 'sign-in');

  await fillSignIn(page, 'admin', password);
  await expect(page.getByRole('searchbox')).toHaveValue('x');
  expect(await page.evaluate(() => document.cookie)).toBe('');
  await chooseInMenu(page, 'Sign out');
  await expect(page.getByRole('heading', { name: 'Sign in to Sluice' })).toBeVisible();
});

test('a plain user lands in the inbox, and is offered nothing else', async ({ page, sluice, signIn }) => {
  await sluice.addUser('ann', { displayName: hostile });
  await signIn('ann');
  await expect(page).toHaveURL(/\/inbox/);
  const navigation = page.getByRole('navigation', { name: 'Main navigation' });
  await expect(navigation.getByRole('link')).toHaveText(['Sluice', 'Inbox']);
  await expect(navigation).toContainText(hostile);

  await page.goto('/admin/users');
  await expect(page.getByRole('heading', { name: 'This page is not open to you' })).toBeVisible();
  await page.goto('/nowhere');
  await expect(page.getByRole('heading', { name: 'Page not found' })).toBeVisible();
  await page.getByRole('button', { name: /^Account/ }).click();
  await expectAccessible(page);
  await screenshot(page, 'not-found');
});

test('the language and the colours outlast a reload, and a phone has the same navigation', async ({ page, signIn }) => {
  await signIn('admin', '/admin/tokens');
  await chooseInMenu(page, 'Dark');
  await chooseInMenu(page, '中文');
  await page.setViewportSize({ width: 390, height: 800 });
  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', 'dark');
  await page.getByRole('button', { name: '主导航' }).click();
  await page.getByRole('link', { name: '系统管理' }).click();
  await expect(page.getByRole('link', { name: 'admin', exact: true })).toBeInViewport();
  await expect(page.getByRole('link', { name: '系统管理' })).toBeHidden();
});

test('changing one’s password keeps this session, and a session that ends loses nothing typed', async ({
  page,
  sluice,
  signIn,
}) => {
  await sluice.addUser('ann');
  await signIn('ann', '/admin/tokens');
  await chooseInMenu(page, 'Change password');
  await page.getByLabel('Current password').fill('a guess');
  for (const input of await page.getByLabel('New password').all()) await input.fill(hostile);
  await page.keyboard.press('Enter');
  await expect(page.getByText('The current password is wrong.')).toBeVisible();
  await expectAccessible(page);

  await page.getByLabel('Current password').fill(password);
  await page.keyboard.press('Enter');
  await expect(page.getByText('Your password is changed.')).toBeVisible();
  await page.reload();
  await expect(page.getByText('No tokens')).toBeVisible();

  await page.getByRole('button', { name: 'Issue token' }).click();
  await page.getByLabel('Name').fill('half typed');
  await sluice.call('PUT', '/process-api/identity/users/ann', { password });
  await expect(page.getByLabel('User name')).toBeVisible();
  await expectAccessible(page);
  await screenshot(page, 'sign-in-again');
  await fillSignIn(page, 'ann', password);
  await page.getByRole('dialog').getByRole('button', { name: 'Issue token' }).click();
  await expect(page.getByRole('cell', { name: 'half typed' })).toBeVisible();
});

test('a view follows changes without a reload, and says when the server is lost', async ({ page, sluice, signIn }) => {
  await signIn('admin', '/admin/users');
  await expect(page.getByText('1–1 of 1')).toBeVisible();
  await sluice.addUser('ann');
  await expect(page.getByText('1–2 of 2')).toBeVisible();

  await page.route('**/api/**', (route) => route.abort());
  await expect(page.getByText('Reconnecting…')).toBeVisible();
  await page.getByRole('tab', { name: 'Groups' }).click();
  await expect(page.getByRole('alert')).toContainText('The server cannot be reached.');
  await expectAccessible(page);
  await page.unrouteAll();
  await expect(page.getByText('No groups yet')).toBeVisible();
});

test.describe('behind a gateway', () => {
  const secret = 'a secret that the gateway and Sluice share';
  test.use({ settings: `gateway_issuer = "sso"\ngateway_audience = "sluice"\ngateway_secret = "${secret}"` });

  test('the console opens and acts without a sign-in of its own', async ({ page, context, sluice }) => {
    await sluice.addUser('ann', { password: null, privileges: ['administrator'] });
    const claims = { iss: 'sso', aud: 'sluice', sub: 'ann', exp: Math.floor(Date.now() / 1000) + 3600 };
    const signed = [{ alg: 'HS256' }, claims]
      .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
      .join('.');
    await context.setExtraHTTPHeaders({
      Authorization: `Bearer ${signed}.${createHmac('sha256', secret).update(signed).digest('base64url')}`,
    });
    await page.goto('/admin/users/ann');
    await page.getByRole('switch', { name: /^Worker/ }).click();
    await expect(page.getByRole('switch', { name: /^Worker/ })).toBeChecked();
    await page.getByRole('button', { name: 'Account: ann' }).click();
    await expect(page.getByRole('menuitem').last()).toHaveText('API reference');
  });
});
