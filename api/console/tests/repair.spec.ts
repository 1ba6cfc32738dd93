import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { escapeXml, expect, expectAccessible, hostile, screenshot, type Sluice, test } from './support';

/** The step `charge` is a dead letter at once unless `amount` is a number, and `ship` unless `carrier` is set. */
function model(processName = 'Order fulfilment', stepName = 'Charge the card') {
  const once = `<extensionElements><f:failedJobRetryTimeCycle>R1/PT1S</f:failedJobRetryTimeCycle></extensionElements>`;
  return `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:f="http://flowable.org/bpmn" targetNamespace="t">
    <process id="order" name="${escapeXml(processName)}">
      <startEvent id="start"/>
      <serviceTask id="reserve" name="Reserve stock" f:expression="\${true}"/>
      <serviceTask id="charge" name="${escapeXml(stepName)}" f:async="true" f:expression="\${amount + 0}">${once}</serviceTask>
      <serviceTask id="ship" name="Book the carrier" f:async="true" f:expression="\${carrier}">${once}</serviceTask>
      <userTask id="pack" name="Pack"/>
      <sequenceFlow id="a" sourceRef="start" targetRef="reserve"/>
      <sequenceFlow id="b" sourceRef="reserve" targetRef="charge"/>
      <sequenceFlow id="c" sourceRef="charge" targetRef="ship"/>
      <sequenceFlow id="d" sourceRef="ship" targetRef="pack"/>
    </process>
  </definitions>`;
}

const countOf = async (sluice: Sluice, list: string) =>
  (await sluice.get<{ total: number }>(`/process-api/${list}`)).total;

async function startOrders(sluice: Sluice, count: number, values: (number: number) => Record<string, unknown>) {
  const ids: string[] = [];
  for (let first = 0; first < count; first += 25) {
    const numbers = Array.from({ length: Math.min(25, count - first) }, (_, index) => 1000 + first + index);
    ids.push(
      ...(await Promise.all(numbers.map((n) => sluice.startInstance('order', values(n), { businessKey: `ORD-${n}` })))),
    );
  }
  return ids;
}

async function correct(page: Page, name: string, type: string, value: string) {
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('button', { name: 'Correct a variable first' }).click();
  await dialog.getByPlaceholder('Name').fill(name);
  await dialog.getByLabel('Type').selectOption(type);
  await dialog.getByLabel('Value').fill(value);
}

async function confirm(page: Page, verb: string, reason: string) {
  await page.getByRole('dialog').getByLabel('Reason').fill(reason);
  await page.getByRole('dialog').getByRole('button', { name: verb, exact: true }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

async function look(page: Page, name: string) {
  await expectAccessible(page);
  await screenshot(page, name);
}

test('an operator retries 500 dead letters at once, and one that fails does not stop the rest', async ({
  page,
  sluice,
  signIn,
}) => {
  await sluice.addUser('olga', { privileges: ['operator'] });
  await sluice.deploy(model());
  const [held] = await startOrders(sluice, 501, (n) => ({ amount: `${n}.50 EUR`, carrier: 'DHL' }));
  await startOrders(sluice, 3, (n) => ({ amount: n }));
  await expect.poll(() => countOf(sluice, 'management/deadletter-jobs')).toBe(504);
  await sluice.post(`/api/v1/instances/${held}/suspend`);

  await signIn('olga', '/repair');
  await expect(page.getByText('504 dead letters in 2 groups')).toBeVisible();
  await look(page, 'repair-groups');
  await page.getByRole('link', { name: /'# EUR'/ }).click();
  await expect(page.getByRole('group', { name: 'The whole error' })).toContainText(/'\d+\.50 EUR' to a number/);
  await look(page, 'repair-group');

  await page.getByRole('button', { name: 'Retry all 501' }).click();
  await correct(page, 'amount', 'integer', 'many');
  await expect(page.getByText('Expected a whole number')).toBeVisible();
  await page.getByLabel('Value').fill('25');
  await look(page, 'repair-dialog');
  await confirm(page, 'Retry', 'The shop sent amounts with a currency');
  await expect(page).toHaveURL(/repair\/bulk\//);

  const progress = page.url();
  await page.goto('about:blank');
  await expect.poll(() => countOf(sluice, 'runtime/tasks')).toBe(500);
  await page.goto(progress);
  await expect(page.getByRole('group', { name: 'Repaired', exact: true })).toContainText('500');
  await expect(page.getByRole('table', { name: 'Not repaired' })).toContainText('suspended');
  await look(page, 'repair-bulk');

  await page.getByRole('link', { name: 'Show its log' }).click();
  await expect(page.getByText('1–25 of 500')).toBeVisible();
  await expect(page.getByRole('row').nth(1)).toContainText(/olga.*with a currency.*amount "\d+\.50 EUR" → 25/);
  await look(page, 'repair-log');
  await page.getByRole('tab', { name: 'Bulk repairs' }).click();
  await expect(page.getByRole('link', { name: 'Retry × 501' })).toBeVisible();
  await look(page, 'repair-bulks');
});

test('single dead letters are rewound and passed, and hostile text stays text in the log', async ({
  page,
  sluice,
  signIn,
}) => {
  await sluice.deploy(model(hostile, hostile));
  await signIn('admin', '/repair');
  await expect(page.getByText('Nothing needs repair')).toBeVisible();
  const id = await sluice.startInstance('order', { amount: hostile, carrier: 'DHL' }, { businessKey: hostile });

  await page.getByRole('searchbox').fill(hostile);
  await expect(page).toHaveURL(/text=/);
  await page.getByRole('link', { name: /<img/ }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(hostile);
  const row = page.getByRole('row').nth(1);
  const choose = async (repair: string) => {
    await row.getByRole('button', { name: 'More repairs' }).click();
    await page.getByRole('menuitem', { name: repair }).click();
  };

  await choose('Rewind');
  await page.getByLabel('Rewind to').selectOption('Reserve stock');
  await expect(page.getByRole('dialog').getByRole('definition')).toHaveText([hostile, 'Reserve stock']);
  await correct(page, hostile, 'string', hostile);
  await look(page, 'repair-rewind');
  await confirm(page, 'Rewind', hostile);

  // It fails again, for the same cause.
  await expect.poll(() => countOf(sluice, 'management/deadletter-jobs')).toBe(1);
  await page.reload();
  await choose('Force-pass');
  await confirm(page, 'Force-pass', 'Paid in cash');
  await expect(page.getByText('These have all been repaired')).toBeVisible();
  await expect.poll(() => countOf(sluice, `runtime/tasks?processInstanceId=${id}`)).toBe(1);

  await page.goto('/repair/log?action=REWIND');
  await expect(page.getByRole('cell', { name: hostile, exact: true })).toBeVisible();
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export CSV' }).click();
  const csv = await readFile(await (await download).path(), 'utf8');
  expect(csv).toContain('admin');
  expect(csv).toContain('Undone: reserve, charge');
  expect(csv).not.toMatch(/(^|,)"?=1\+1/m);
});

test('the instances that match a search are rewound together, and no others', async ({ page, sluice, signIn }) => {
  await sluice.deploy(model());
  await startOrders(sluice, 12, () => ({ amount: 1 }));
  await expect.poll(() => countOf(sluice, 'management/deadletter-jobs')).toBe(12);

  await signIn('admin', '/instances?processDefinitionKey=order&search=ORD-100*');
  await page.getByRole('button', { name: 'More repairs' }).click();
  await page.getByRole('menuitem', { name: 'Rewind' }).click();
  await expect(page.getByRole('dialog', { name: 'Rewind: 10 instances' })).toBeVisible();
  await page.getByLabel('Rewind to').selectOption('Charge the card');
  await correct(page, 'carrier', 'string', 'DHL');
  await screenshot(page, 'repair-instances');
  await confirm(page, 'Rewind', 'No carrier was chosen');
  await expect(page.getByRole('group', { name: 'Repaired', exact: true })).toContainText('10');
  await expect.poll(() => countOf(sluice, 'runtime/tasks')).toBe(10);
  expect(await countOf(sluice, 'management/deadletter-jobs')).toBe(2);
});
