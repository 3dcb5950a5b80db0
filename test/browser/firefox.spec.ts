/** Playwright cannot drive Debian's Firefox, so this goes through WebDriver BiDi. */
import { expect, test } from "@playwright/test";
import { launch } from "puppeteer-core";
import { onPath } from "../../scripts/chromium.js";
import { startStage } from "../support/election.js";
import { oneQuestion } from "../support/screens.js";
import { openElection } from "../support/voting-links.js";

const executablePath = process.env.OSTRAKON_FIREFOX ?? onPath(["firefox-esr", "firefox"]);

test("a whole vote in Firefox", async () => {
  test.skip(
    !executablePath && !process.env.CI,
    "There is no Firefox. Install one, or give its path in OSTRAKON_FIREFOX.",
  );
  const stage = await startStage("firefox");
  const browser = await launch({ browser: "firefox", executablePath });
  try {
    const simulated = await openElection(stage, oneQuestion());
    const page = await browser.newPage();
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
    await Promise.all([browser.close(), stage.stop()]);
  }
});
