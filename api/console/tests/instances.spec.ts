import { expect, expectAccessible, hostile, screenshot, test } from './support';
import { completeTask, model, orderModel, placeOrder } from './support/models';

test('instances are found by business key, status, date and variable', async ({ page, sluice, signIn }) => {
  await sluice.deploy(orderModel());
  await placeOrder(sluice, 'SO-1001', 'completed', { region: 'north' });
  await placeOrder(sluice, 'SO-1002', 'failed');
  await placeOrder(sluice, hostile, 'waiting', { [hostile]: hostile });
  await signIn('admin', '/instances');
  const found = page.getByRole('table').getByRole('link');
  const clear = () => page.getByRole('button', { name: 'Clear filters' }).click();
  await expect(found).toHaveText([hostile, 'SO-1002', 'SO-1001']);
  await expectAccessible(page);
  await screenshot(page, 'instances');

  await page.getByLabel('Business key, run or id').fill('so-*');
  await expect(found).toHaveText(['SO-1002', 'SO-1001']);
  await page.getByPlaceholder('Any status').click();
  await page.getByRole('option', { name: 'Failed' }).click();
  await page.reload();
  await expect(found).toHaveText(['SO-1002']);

  await clear();
  await page.getByLabel('Variable').fill(hostile);
  await page.getByLabel('Value').fill(hostile);
  await expect(found).toHaveText([hostile]);

  await clear();
  await page.getByRole('button', { name: 'Started' }).click();
  await page.getByRole('button', { name: 'Next page' }).click();
  await page.getByRole('button', { name: /^15 / }).click();
  await page.getByRole('button', { name: /^16 / }).click();
  await expect(page.getByText('Nothing matches')).toBeVisible();
});

test('an instance says what it waits for, and is edited, suspended and cancelled', async ({ page, sluice, signIn }) => {
  await sluice.deploy(orderModel(hostile, hostile));
  const id = await placeOrder(sluice, hostile, 'waiting', { note: 'plain' });
  await signIn('admin', `/instances/${id}?tab=variables`);
  const situation = page.getByRole('status', { name: 'Situation' });
  const dialog = page.getByRole('dialog');
  await expect(situation).toContainText(`Waiting for ann to complete “${hostile}”, due`);
  await expect(page.getByRole('button', { name: `${hostile}: Waiting for a person` })).toBeVisible();

  await page.getByRole('button', { name: 'Edit note' }).click();
  await dialog.getByLabel('Value').fill(hostile);
  await dialog.getByLabel('Reason').fill(hostile);
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('row', { name: /^note/ })).toContainText(hostile);
  await expectAccessible(page);
  await screenshot(page, 'variables');

  await page.getByRole('button', { name: 'Suspend' }).click();
  await dialog.getByLabel('Reason').fill(hostile);
  await dialog.getByRole('button', { name: 'Suspend' }).click();
  await expect(situation).toHaveText(`It is suspended (${hostile}), and waits to be resumed.`);
  await page.getByRole('button', { name: 'Resume' }).click();
  await expect(situation).toContainText('Waiting for ann');

  await page.getByRole('button', { name: 'Cancel instance' }).click();
  await dialog.getByLabel('Reason').fill(hostile);
  await dialog.getByRole('button', { name: 'Cancel instance' }).click();
  await expect(situation).toHaveText(`It has ended: cancelled (${hostile}).`);
  await expect(page.getByRole('row', { name: /^note/ })).toContainText(hostile);
});

test('the page follows an instance into the one that it calls, and on to its events', async ({
  page,
  sluice,
  signIn,
}) => {
  await sluice.deploy(orderModel());
  const nodes = `<callActivity id="call" name="Fulfil" calledElement="order" flowable:inheritVariables="true"/>
    <eventBasedGateway id="race"/>
    <intermediateCatchEvent id="paid" name="Paid"><messageEventDefinition/></intermediateCatchEvent>
    <intermediateCatchEvent id="late" name="Late">
      <timerEventDefinition><timeDuration>P30D</timeDuration></timerEventDefinition></intermediateCatchEvent>`;
  await sluice.deploy(model('sale', 'Sale', nodes, 'start > call > race > paid > end', 'race > late > end'));
  const id = await sluice.startInstance('sale', { due: 'P1D', account: 1 });
  await signIn('admin', `/instances/${id}`);
  const situation = page.getByRole('status', { name: 'Situation' });
  await expect(situation).toHaveText('Waiting for the instance that “Fulfil” called.');

  await page.getByRole('tab', { name: 'Called instances (1)' }).click();
  await page.getByRole('table').getByRole('link').click();
  await expect(situation).toContainText('Waiting for ann');
  await completeTask(sluice, page.url().split('/').pop()!);
  await expect(situation).toContainText('It finished after');

  await page.getByRole('link', { name: 'Called by another instance' }).click();
  await expect(situation).toContainText('Waiting at “Paid” for the message “Paid”.');
  await expect(situation).toContainText('Waiting at “Late” until');
  await expect(page.getByRole('button', { name: 'Fulfil: Finished' })).toBeVisible();
  await screenshot(page, 'events');
});
