import type { Page } from '@playwright/test';
import { escapeXml, expect, expectAccessible, hostile, screenshot, test } from './support';

const phone = { width: 375, height: 740 };

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const timeline = (page: Page) => page.locator('section', { has: page.getByRole('heading', { name: 'Timeline' }) });
const open = (page: Page, name: string | RegExp) => page.getByRole('table').getByRole('link', { name }).click();

async function look(page: Page, name: string) {
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
  await screenshot(page, name);
}

async function answer(page: Page, verb: string) {
  await button(page, verb).click();
  await expect(page).toHaveURL('/inbox');
}

async function choose(page: Page, verb: string) {
  await button(page, 'More').click();
  await page.getByRole('menuitem', { name: verb }).click();
}

async function pick(page: Page, field: string, text: string) {
  await page.getByRole('textbox', { name: field, exact: true }).fill(text);
  await page.getByRole('option', { name: text }).first().click();
}

async function confirm(page: Page, verb: string, comment = '') {
  const dialog = page.getByRole('dialog');
  if (comment) await dialog.getByRole('textbox', { name: /Comment|Reason/ }).fill(comment);
  await dialog.getByRole('button', { name: verb, exact: true }).click();
  await expect(dialog).toBeHidden();
}

test('three users with no role take an equipment repair through, two of them on a phone', async ({
  page,
  sluice,
  signIn,
}) => {
  await sluice.addUser('sam', { displayName: '王磊', groups: ['staff', 'workshop'] });
  await sluice.addUser('mo', { displayName: '李强', groups: ['mechanics'] });
  await sluice.addUser('ann', { displayName: '安然', groups: ['safety'] });
  await sluice.deploySample('approvals/equipment-repair.bpmn20.xml');
  await sluice.deploySample('approvals/purchase.bpmn20.xml');

  await signIn('sam');
  await page.getByRole('link', { name: 'New request' }).click();
  await expect(button(page, '采购申请 Purchase')).toBeVisible();
  await look(page, 'inbox-new');
  await page.getByRole('button', { name: /Equipment repair/ }).click();
  await page.getByLabel('设备 Equipment').last().fill('CNC-07');
  await page.getByLabel('What is wrong').fill('The spindle stalls under load');
  await page.getByLabel('Urgency').selectOption('urgent');
  await page.getByLabel('Reference').fill('WX-2031');
  await look(page, 'inbox-start');
  await button(page, 'Start').click();
  await expect(timeline(page).getByRole('timer')).toHaveText([/min.* left/, /min.* left/]);
  const request = page.url();

  await page.setViewportSize(phone);
  await signIn('mo');
  await expect(page.getByRole('timer').first()).toBeVisible();
  await look(page, 'inbox-phone');
  await open(page, /Take the urgent job/);
  await expect(page.getByText('紧急 Urgent')).toBeVisible();
  await look(page, 'inbox-task-phone');
  await button(page, 'Take it on').click();
  await expect(timeline(page)).toContainText('李强 took it on');
  await expect(button(page, 'Take it on')).toBeHidden();
  await answer(page, 'Approve');

  await signIn('ann');
  await open(page, /Confirm that it is safe/);
  await page.getByRole('textbox', { name: 'Comment', exact: true }).fill('Locked out and tagged');
  await answer(page, 'Approve');

  const repair = async () => {
    await signIn('mo');
    for (const step of [/维修执行/, /Accept the repair/]) {
      await open(page, step);
      await answer(page, 'Approve');
    }
    await signIn('ann');
    await open(page, /Accept the repair/);
  };
  await repair();
  await button(page, 'Reject').click();
  await confirm(page, 'Reject', 'The guard is loose');
  await repair();
  await answer(page, 'Approve');

  await page.setViewportSize({ width: 1440, height: 900 });
  await signIn('sam');
  await open(page, /Accept the repair/);
  await expect(page.getByText('2 of 3 answered')).toBeVisible();
  await expect(timeline(page)).toContainText('The guard is loose');
  await look(page, 'inbox-task');
  await answer(page, 'Approve');
  await page.getByRole('tab', { name: 'Started' }).click();
  await expect(page.getByRole('row').nth(1)).toContainText('Finished');
  await open(page, /WX-2031/);
  await expect(page).toHaveURL(request);
  await expect(page.getByText('CNC-07')).toBeVisible();
  await screenshot(page, 'inbox-request');
});

const text = escapeXml(hostile);
const leave = `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:f="http://flowable.org/bpmn"
    xmlns:s="urn:sluice:bpmn" targetNamespace="t">
  <process id="leave" name="${text}" f:candidateStarterUsers="sam">
    <startEvent id="start"/>
    <userTask id="review" name="${text}" s:approvers="ann"/>
    <userTask id="book" name="Book it" f:candidateGroups="office">
      <documentation>${text}</documentation>
      <extensionElements>
        <f:formProperty id="day" name="First day" type="date" datePattern="dd/MM/yyyy" required="true"/>
        <f:formProperty id="days" variable="length" name="Days" type="long" default="2"/>
        <f:formProperty id="paid" name="Paid" type="boolean"/>
        <f:formProperty id="why" name="${text}" writable="false"/>
      </extensionElements>
    </userTask>
    <sequenceFlow id="a" sourceRef="start" targetRef="review"/>
    <sequenceFlow id="b" sourceRef="review" targetRef="book"/>
  </process>
</definitions>`;

test('a task is passed from hand to hand, and hostile text stays text', async ({ page, sluice, signIn }) => {
  await sluice.addUser('sam');
  await sluice.addUser('ann', { displayName: hostile });
  await sluice.addUser('bo', { displayName: 'Bo Chen' });
  await sluice.deploy(leave);
  const id = await sluice.startInstance('leave', { [hostile]: hostile }, { user: 'sam', businessKey: hostile });

  await signIn('ann');
  await open(page, hostile);
  const task = page.url();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(hostile);
  await button(page, 'More').click();
  await expect(page.getByRole('menuitem')).toHaveText(['Return', 'Transfer', 'Delegate', 'Add signers']);
  await page.getByRole('menuitem', { name: 'Add signers' }).click();
  await pick(page, 'People', 'Bo Chen');
  await look(page, 'inbox-add-signer');
  await confirm(page, 'Add signers', hostile);
  await choose(page, 'Remove signers');
  await page.getByRole('checkbox', { name: 'Bo Chen' }).check();
  await confirm(page, 'Remove signers');
  await choose(page, 'Delegate');
  await pick(page, 'To', 'Bo Chen');
  await confirm(page, 'Delegate');
  await page.goto(task);
  await button(page, 'End the delegation').click();
  await confirm(page, 'End the delegation');
  await page.getByLabel('Write a comment').fill(hostile);
  await button(page, 'Send').click();
  await choose(page, 'Transfer');
  await pick(page, 'To', 'Bo Chen');
  await confirm(page, 'Transfer', 'His department');

  await signIn('bo');
  await open(page, hostile);
  await answer(page, 'Approve');
  await page.getByRole('tab', { name: 'Done' }).click();
  await open(page, hostile);
  await button(page, 'Take back').click();
  await confirm(page, 'Take back');
  await page.getByRole('link', { name: 'Open' }).click();
  await choose(page, 'Return');
  await confirm(page, 'Return', 'For how long?');

  await page.setViewportSize(phone);
  await signIn('sam', `/inbox/requests/${id}`);
  await expect(timeline(page)).toContainText(`${hostile} transferred it to Bo Chen`);
  await expect(timeline(page)).toContainText('Bo Chen approved (no longer counts)');
  await expect(page.locator('section', { has: page.getByLabel('Write a comment') })).toContainText(hostile);
  await look(page, 'inbox-hostile');
});

test('a request is withdrawn and resubmitted, a deputy approves it, and a form completes it', async ({
  page,
  sluice,
  signIn,
}) => {
  for (const user of ['sam', 'ann', 'cy']) await sluice.addUser(user);
  await sluice.addUser('bo', { groups: ['office'] });
  await sluice.deploy(leave);
  const id = await sluice.startInstance('leave', { why: 'Rest' }, { user: 'sam' });

  await signIn('ann');
  await button(page, 'Out of office').click();
  await pick(page, 'Deputy', 'cy');
  await page.getByLabel('Until').fill('2099-01-01T09:00');
  await confirm(page, 'Save');
  await expect(page.getByText('until 2099-01-01 09:00')).toBeVisible();
  await look(page, 'inbox');

  await signIn('sam', `/inbox/requests/${id}`);
  await button(page, 'Copy to').click();
  await pick(page, 'People', 'bo');
  await confirm(page, 'Copy to');
  await button(page, 'Nudge').click();
  await confirm(page, 'Nudge');
  await button(page, 'Withdraw').click();
  await confirm(page, 'Withdraw', 'Wrong reason');
  await page.getByRole('link', { name: 'Open' }).click();
  await button(page, 'Change a value').click();
  await page.getByPlaceholder('Name').fill('why');
  await page.getByLabel('Value').fill(hostile);
  await answer(page, 'Resubmit');

  await signIn('admin', '/inbox');
  await button(page, 'Transfer all tasks').click();
  await pick(page, 'Whose tasks', 'cy');
  await pick(page, 'To', 'bo');
  await confirm(page, 'Transfer', 'Cy is ill');
  await expect(page.getByText('Transferred: 1.')).toBeVisible();

  await signIn('bo', '/inbox/copied');
  await expect(page.getByRole('row').nth(1)).toContainText('Running');
  await page.getByRole('tab', { name: /To do/ }).click();
  await open(page, hostile);
  await answer(page, 'Approve');
  await open(page, 'Book it');
  await button(page, 'Claim').click();
  await choose(page, 'Release');
  await expect(button(page, 'Claim')).toBeVisible();
  await page.getByLabel('First day').fill('2031-02-03');
  await page.getByLabel('Paid').check();
  await look(page, 'inbox-form');
  await answer(page, 'Complete');

  const { data } = await sluice.get<{ data: { variable: { name: string; value: unknown } }[] }>(
    `/process-api/history/historic-variable-instances?processInstanceId=${id}`,
  );
  const values = Object.fromEntries(data.map(({ variable }) => [variable.name, variable.value]));
  expect(values).toMatchObject({ why: hostile, length: 2, paid: true, day: expect.stringMatching(/^2031-02-03/) });
});
