/** Playwright cannot drive Debian's Firefox, so this goes through WebDriver BiDi. */
import { expect, test } from "@playwright/test";
import { onPath } from "../../scripts/chromium.js";
import { oneQuestion } from "../support/screens.js";
import { sharedStage } from "../support/shared-stage.js";
import { openElection } from "../support/voting-links.js";

const executablePath = process.env.OSTRAKON_FIREFOX ?? onPath(["firefox-esr", "firefox"]);

test("a whole vote in Firefox", async () => {
  test.skip(
    !executablePath && !process.env.CI,
    "There is no Firefox. Install one, or give its path in OSTRAKON_FIREFOX.",
  );
  const stage = await sharedStage();
  // Imported here, since Playwright also loads this file just to list its tests.
  const { launch } = await import("puppeteer-core");
  const extraPrefsFirefox = { "dom.ipc.processPrelaunch.enabled": false };
  const browser = await launch({ browser: "firefox", executablePath, extraPrefsFirefox });
  try {
    const simulated = await openElection(stage, oneQuestion());
    const [page] = await browser.pages();
    const shows = (text) => expect.poll(() => page.evaluate(() => document.body.innerText)).toContain(text);
    await page.goto(simulated.links[0]);
    for (const [text, option] of [["Voting code"], ["Step 1 of", 1], ["Ballot tracker"]]) {
      await shows(text);
      if (option) await (await page.$$("input[name=option]"))[option].click();
      await page.click("button[type=submit]");
    }
    await shows("Your vote has been cast");
    expect(await simulated.count([1])).toEqual({ statutes: { yes: 0, no: 1 } });
  } finally {
    await browser.close();
  }
});
