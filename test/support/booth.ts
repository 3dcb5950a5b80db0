import { expect } from "@playwright/test";

export const submit = (page) => page.locator("button[type=submit]").click();

/** Opens a voting link, sets a trial's switches, and signs in. */
export async function signIn(page, link, { where, kernel } = {}) {
  await page.goto(link);
  if (where) await page.getByLabel("Where to compute").selectOption(where);
  if (kernel) await page.getByLabel("Kernel").selectOption(kernel);
  await submit(page);
}

/** Opens a link afresh, which one that differs only in its fragment would not be. */
export async function visit(page, link) {
  await page.goto("about:blank");
  await page.goto(link);
}

/** Signs in with the protocol worker's clock running at `pace`, so that its planner does not go by this machine's load. */
export async function signInWithClock(page, link, { kernel, pace }) {
  await page.goto("about:blank");
  const started = page.waitForEvent("worker", (worker) => worker.url().includes("/worker-"));
  await page.goto(link);
  await page.locator("#kernel").selectOption(kernel);
  await page.locator("input.code").click();
  const worker = await started;
  await worker.evaluate((pace) => {
    const now = performance.now.bind(performance);
    performance.now = () => pace * now();
  }, pace);
  await submit(page);
}

/** As on an old phone, where the booth asks whether the exp-servers may help. */
export const signInSlowly = (page, link) => signInWithClock(page, link, { kernel: "jsbn", pace: 1000 });

/** As on a device that needs no help with the largest ballot. */
export const signInQuickly = (page, link) => signInWithClock(page, link, { kernel: "wasm-fma", pace: 0.1 });

/**
 * Playwright's clock does not reach workers. This cuts their pauses between retries to a tenth, and with `timeouts` their
 * waits of 10 to 30 seconds for a kernel or an exp-server to two.
 */
export function hurryWorkers(page, { timeouts = false } = {}) {
  function shorten(timeouts) {
    const later = self.setTimeout;
    const shorter = (ms) => (ms < 5000 ? ms / 10 : timeouts && ms <= 30_000 ? 2000 : ms);
    self.setTimeout = (run, ms = 0, ...rest) => later(run, shorter(ms), ...rest);
  }
  page.on("worker", (worker) => worker.evaluate(shorten, timeouts).catch(() => undefined));
}

export async function pickLanguage(page, tag) {
  await page.locator(".language select").selectOption(tag);
  await expect(page.locator("html")).toHaveAttribute("lang", tag);
}

/** Ticks the named options on each contest's screen in turn, and ends on the review. */
export async function choose(page, ...contests) {
  for (const [i, names] of contests.entries()) {
    await expect(page.getByText(`Step ${i + 1} of`)).toBeVisible();
    for (const [nth, name] of names.entries()) {
      const option = page.getByLabel(name, { exact: true });
      // A real click takes several frames, so only the first few options get one.
      await (nth < 3 ? option.check() : option.dispatchEvent("click"));
    }
    await submit(page);
  }
  await expect(page.getByRole("heading", { name: "Check your choices" })).toBeVisible();
}

/** Casts the ballot, and gives the facts on the last screen by name. */
export async function cast(page) {
  await submit(page);
  await expect(page.getByRole("heading", { name: "Your vote has been cast" })).toBeVisible();
  const [terms, values] = await Promise.all(["dt", "dd"].map((tag) => page.locator(tag).allInnerTexts()));
  return Object.fromEntries(terms.map((term, i) => [term, values[i]]));
}

/** A printed code sheet, as a voter reads it. `codes` has each contest's codes by name. */
export async function readSheet(page, url) {
  if (url) await page.goto(url);
  const [, confirmation, finalisation] = await page.locator("p > code").allInnerTexts();
  const codes = await page
    .locator("ul")
    .evaluateAll((lists) =>
      lists.map((list) =>
        Object.fromEntries(
          Array.from(list.querySelectorAll("li:not(.party)"), (row) => [
            row.querySelector("bdi, i").innerText,
            row.querySelector("code").innerText,
          ]),
        ),
      ),
    );
  return { confirmation, finalisation, codes };
}

/** For each contest, its rows of a label and a return code. */
export async function codesOnScreen(page) {
  await expect(page.getByRole("heading", { name: "Compare these codes" })).toBeVisible();
  return page
    .locator("dl")
    .evaluateAll((lists) =>
      lists.map((list) =>
        Array.from(list.children, (row) =>
          Array.from(row.children, (cell) => (cell.querySelector("bdi") ?? cell).innerText),
        ),
      ),
    );
}
