import path from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

/** Text that would run, load something or break out if it were ever taken for markup, a template or a formula. */
export const hostile = `=1+1<img src=x onerror=alert(1)>"'</script>&amp;{{7*7}}%41名`;

export const escapeXml = (text: string) => text.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);

async function settle(page: Page) {
  await expect(page.locator('[data-loading]')).toHaveCount(0);
  await page.waitForFunction(() => document.getAnimations().every((each) => !(each instanceof CSSTransition)));
}

async function inBothSchemes(page: Page, look: (scheme: string) => Promise<unknown>) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', colorScheme);
    await settle(page);
    await look(colorScheme);
  }
}

/** Fails on any serious or critical finding of axe, in light or dark. */
export async function expectAccessible(page: Page) {
  await inBothSchemes(page, async (scheme) => {
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ['violations'] })
      .analyze();
    const findings = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
    expect(findings, `axe, ${scheme}`).toEqual([]);
  });
}

/** Changes the language as another tab would, so that an open dialog stays open. */
export async function chooseLanguage(page: Page, language: 'en' | 'zh') {
  await page.evaluate((chosen) => {
    localStorage.setItem('sluice-language', chosen);
    dispatchEvent(new StorageEvent('storage'));
  }, language);
  await expect(page.locator('html')).toHaveAttribute('lang', new RegExp(`^${language}`));
}

/** If SCREENSHOTS names a folder, saves NAME-{en,zh}-{light,dark}.png there. */
export async function screenshot(page: Page, name: string) {
  const folder = process.env.SCREENSHOTS;
  if (!folder) return;
  for (const language of ['zh', 'en'] as const) {
    await chooseLanguage(page, language);
    await inBothSchemes(page, (scheme) =>
      page.screenshot({ path: path.join(folder, `${name}-${language}-${scheme}.png`) }),
    );
  }
}
