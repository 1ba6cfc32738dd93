import { expect, expectAccessible, hostile, screenshot, test } from './support';
import { orderModel, placeOrder } from './support/models';

test('the overview counts work as it comes, and each number leads to its list', async ({ page, sluice, signIn }) => {
  await signIn('admin');
  await expect(page.getByText('No definitions yet')).toBeVisible();

  await sluice.deploy(orderModel());
  await sluice.deploySample('approvals/purchase.bpmn20.xml');
  await sluice.deploy(orderModel(hostile).replace('id="order"', 'id="other"'));
  for (const [number, fate] of (['waiting', 'waiting', 'overdue', 'failed', 'completed'] as const).entries()) {
    await placeOrder(sluice, `SO-${number}`, fate);
  }
  const row = page.getByRole('row', { name: 'Order to cash' });
  await expect(row.getByRole('cell')).toHaveText([/Order to cash/, '4', '3', '1', '1', '1']);
  await expect(page.getByRole('link', { name: hostile })).toBeVisible();
  await expect(page.getByRole('link', { name: 'Started 5' })).toBeVisible();
  await expect(page.getByRole('link', { name: 'Dead letters 1' })).toBeVisible();
  await expectAccessible(page);
  await screenshot(page, 'overview');

  const lists = [
    { link: page.getByRole('link', { name: /^Overdue 1/ }), keys: ['SO-2'] },
    { link: page.getByRole('link', { name: 'Ended 1' }), keys: ['SO-4'] },
    { link: row.getByRole('link', { name: '3', exact: true }), keys: ['SO-2', 'SO-1', 'SO-0'] },
  ];
  for (const { link, keys } of lists) {
    await link.click();
    await expect(page.getByRole('table', { name: 'Instances' }).getByRole('link')).toHaveText(keys);
    await page.goBack();
  }
});
