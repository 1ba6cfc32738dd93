import { expect, expectAccessible, screenshot, test } from './support';

test('a plain user lands in the inbox, and is offered nothing else', async ({ page, sluice, signIn }) => {
  await sluice.addUser('ann');
  await signIn('ann');
  await expect(page).toHaveURL('/inbox');
  await expect(page.getByRole('navigation', { name: 'Main navigation' }).getByRole('link')).toHaveText([
    'Sluice',
    'Inbox',
  ]);
  await signIn('admin', '/nowhere');
  await page.getByRole('button', { name: /^Account/ }).click();
  await expectAccessible(page);
  await screenshot(page, 'not-found');
});
