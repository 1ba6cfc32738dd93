import type { Page } from '@playwright/test';
import { escapeXml, expect, expectAccessible, hostile, screenshot, test } from './support';
import { model, orderModel, placeOrder } from './support/models';

const drop = (page: Page, name: string, buffer: Buffer) =>
  page.locator('input[type=file]').setInputFiles({ name, mimeType: 'text/xml', buffer });

test('a designer sees each problem of a dropped file on its diagram, and deploys it once mended', async ({
  page,
  sluice,
  signIn,
}) => {
  const file = (more: string) =>
    model(
      'leave',
      hostile,
      `<userTask id="审批" name="${escapeXml(hostile)}" ${more}/><userTask id="file" name="File it"/>`,
      'start > 审批 > file > end',
    );
  await sluice.addUser('dee', { privileges: ['designer'] });
  await signIn('dee', '/definitions');

  await drop(page, 'leave.bpmn', Buffer.from(file('sluice:sla="soon"')));
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('group', { name: 'Diagram' }).getByRole('img', { name: /^Problem 1: / })).toBeVisible();
  await expect(dialog.getByRole('listitem')).toContainText(['审批']);
  await expect(dialog.getByRole('button', { name: 'Deploy' })).toBeDisabled();
  await expectAccessible(page);
  await screenshot(page, 'deploy');
  await dialog.getByRole('button', { name: 'Cancel' }).click();

  await drop(page, 'leave.bpmn', Buffer.from(`\uFEFF${file('')}`, 'utf16le'));
  await dialog.getByRole('button', { name: 'Deploy' }).click();
  await page.getByRole('link', { name: hostile }).click();
  await expect(page.getByRole('group', { name: 'Diagram' })).toContainText('File it');
  await expect(page.getByRole('button', { name: 'Start' })).toHaveCount(0);
  await expect(page.getByRole('table').locator('th')).toHaveText(['Version', 'Deployed']);
});

test('a definition shows its versions, and what runs and has failed at each node', async ({ page, sluice, signIn }) => {
  await sluice.deploy(orderModel());
  await placeOrder(sluice, 'old', 'waiting');
  await sluice.deploy(orderModel());
  await sluice.deploySample('approvals/equipment-repair.bpmn20.xml');
  await placeOrder(sluice, 'broken', 'failed');
  await signIn('admin', '/definitions');
  await expectAccessible(page);
  await screenshot(page, 'definitions');

  await page.getByRole('link', { name: 'Order to cash' }).click();
  await expect(page.getByRole('row', { name: 'v1' }).getByRole('link')).toHaveText(['v1', '1', '1']);
  await placeOrder(sluice, 'first', 'waiting');
  await placeOrder(sluice, 'second', 'waiting');
  await expect(page.getByRole('link', { name: '2 running here' })).toBeVisible();
  await expect(page.getByRole('img', { name: /^Typically / })).toBeVisible();
  await expectAccessible(page);
  await screenshot(page, 'definition');

  await page.getByRole('button', { name: 'Full screen' }).click();
  await expect(page.locator(':fullscreen')).toContainText('Book');
  await page.getByRole('link', { name: '1 failed here' }).click();
  await expect(page.getByRole('table').getByRole('link')).toHaveText(['broken']);
});

test('an instance starts from its form, unless the definition is suspended', async ({ page, sluice, signIn }) => {
  const form = `<startEvent id="start"><extensionElements>
      <flowable:formProperty id="days" name="Days" type="long" required="true"/>
      <flowable:formProperty id="why" name="Why"/></extensionElements></startEvent>`;
  const file = model('leave', 'Leave', '<userTask id="a"/>', 'start > a > end').replace(
    '<startEvent id="start"/>',
    form,
  );
  await signIn('admin', `/definitions/${encodeURIComponent(await sluice.deploy(file))}`);
  const dialog = page.getByRole('dialog');
  const start = page.getByRole('main').getByRole('button', { name: 'Start' });
  for (const verb of ['Suspend', 'Activate']) {
    await page.getByRole('button', { name: verb }).click();
    await dialog.getByRole('button', { name: verb }).click();
    await expect(start).toBeEnabled({ enabled: verb === 'Activate' });
  }

  await start.click();
  await dialog.getByLabel('Reference').fill(hostile);
  await dialog.getByLabel('Days').fill('3');
  await dialog.getByLabel('Why').fill(hostile);
  await expectAccessible(page);
  await screenshot(page, 'start');
  await dialog.getByRole('button', { name: 'Start' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(hostile);
  await page.getByRole('tab', { name: 'Variables' }).click();
  await expect(page.getByRole('row', { name: /^days/ })).toContainText('3');
  await expect(page.getByRole('row', { name: /^why/ })).toContainText(hostile);
});
