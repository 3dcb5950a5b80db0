import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect } from "@playwright/test";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];

/** Each broken rule, with the markup that breaks it. `options` are axe's, to run fewer rules. */
export async function violationsOn(page, options = {}) {
  // Loading axe takes longer than running it, so a document gets it once.
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(`${AXE};0`);
  return page.evaluate(
    async (options) => {
      const { violations } = await window.axe.run({ resultTypes: ["violations"], selectors: false, ...options });
      return violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)]);
    },
    { runOnly: WCAG_AA, ...options },
  );
}

/**
 * Runs all of axe's rules in the last colour scheme, and those about colour in the others. Without transitions, it does
 * not measure a colour on its way.
 */
export async function expectAccessible(page, schemes = ["dark", "light"]) {
  for (const colorScheme of schemes) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const options = colorScheme === schemes.at(-1) ? {} : { runOnly: ["color-contrast", "link-in-text-block"] };
    expect(await violationsOn(page, options), colorScheme).toEqual([]);
  }
}
