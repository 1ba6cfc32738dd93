import { expect, expectAccessible, hostile, screenshot, test } from './support';
import { model } from './support/models';

/** The stress analysis does not converge on a mesh coarser than 2 mm. */
const solver = `
  echo "Solving $1"
  echo "$SLUICE_PARAM_note"
  [ "$1" != mesh ] || echo "$SLUICE_PARAM_size" >"$SLUICE_OUTPUT_DIR/part.inp"
  [ "$1" != stress ] || [ "$(cat "$SLUICE_INPUT_DIR/part.inp")" -le 2 ] || { echo 'No convergence'; exit 1; }`;

test.use({ settings: `[commands]\nsolver = ["/bin/sh", "-c", '''${solver}''', "solver"]` });

const step = (id: string, name: string, more = '') =>
  `<serviceTask id="${id}" name="${name}" sluice:executor="command" sluice:asyncCallback="false" ${more}><extensionElements>
    <sluice:config>{"command": "solver", "args": ["${id}"], "inputPattern": ".*"}</sluice:config>
    <flowable:failedJobRetryTimeCycle>R1/PT1M</flowable:failedJobRetryTimeCycle>
  </extensionElements></serviceTask>`;

const study = model(
  'study',
  'Bracket study',
  `${step('mesh', 'Mesh')}<parallelGateway id="fork"/>${step('stress', 'Stress')}${step('heat', 'Heat')}
  <parallelGateway id="join"/>${step('report', 'Report', 'sluice:executeMode="MANUAL"')}`,
  'start > mesh > fork > stress > join > report > end',
  'fork > heat > join',
);

test('an operator finds a failed simulation, fixes a parameter, rewinds and sees it finish', async ({
  page,
  sluice,
  signIn,
}) => {
  const processDefinitionId = await sluice.deploy(study);
  for (const [nodeId, params] of Object.entries({ mesh: { size: 8 }, stress: { note: hostile } })) {
    await sluice.post('/process/saveParamsByDefinitionId', { processDefinitionId, runId: 'B-17', nodeId, params });
  }
  await sluice.post('/process/startByProcessDefinitionId', { processDefinitionId, variables: { runId: 'B-17' } });
  const dialog = page.getByRole('dialog');
  const situation = page.getByRole('status', { name: 'Situation' });
  const diagram = page.getByRole('group', { name: 'Diagram' });

  await signIn('admin');
  await page.getByRole('link', { name: /^Failed 1/ }).click();
  await page.getByRole('link', { name: 'B-17' }).click();
  await expect(situation).toContainText('“Stress” has failed and waits for a repair');
  await expect(diagram.getByRole('button', { name: 'Heat: Finished' })).toBeVisible();
  await page.getByRole('tab', { name: 'Files' }).click();
  await expect(page.getByRole('link', { name: 'part.inp' })).toBeVisible();
  await page.getByRole('tab', { name: 'Log' }).click();
  await expect(page.getByRole('group', { name: 'Log' })).toContainText(`${hostile}\nNo convergence`);
  await expectAccessible(page);
  await screenshot(page, 'instance');

  await page.getByRole('switch', { name: 'Unfold chains' }).click({ force: true });
  await expect(diagram.getByTitle('mesh_waitUser: Finished')).toBeVisible();
  await diagram.getByRole('button', { name: 'Mesh: Finished' }).press('Enter');
  await page.getByRole('tab', { name: 'Parameters' }).click();
  await screenshot(page, 'unfolded');
  await page.getByRole('button', { name: 'Edit the parameters of Mesh' }).click();
  await dialog.getByLabel('Value').fill('2');
  await dialog.getByLabel('Reason').fill('Too coarse');
  await dialog.getByRole('button', { name: 'Save' }).click();

  await page.getByRole('button', { name: 'Rewind to here' }).click();
  await expect(diagram.getByRole('button', { name: /Will be undone$/ })).toHaveCount(3);
  await screenshot(page, 'rewind');
  await page.getByRole('button', { name: 'Rewind…' }).click();
  await dialog.getByLabel('Reason').fill('With a finer mesh');
  await dialog.getByRole('button', { name: 'Rewind' }).click();
  await expect(situation).toHaveText('Waiting for someone to confirm that “Report” may run.');
  await diagram.getByRole('button', { name: /^Report/ }).click();
  await page.getByRole('button', { name: 'Confirm and run' }).click();
  await expect(situation).toContainText('It finished after');
  await expect(page.getByRole('row', { name: /^Stress · Attempt/ })).toContainText(['Finished', 'Failed']);
  await page.getByRole('tab', { name: 'Repairs' }).click();
  await expect(page.getByRole('tabpanel', { name: 'Repairs' })).toContainText('With a finer mesh');
});
