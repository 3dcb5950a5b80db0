/** Ranked contests, scores and write-ins in the booth. */
import { expect, test } from "@playwright/test";
import { credentialOf, prepareBallot } from "@ostrakon/protocol";
import { challengeLink, verifyRecord } from "@ostrakon/protocol/verification";
import { expectAccessible } from "../support/axe.js";
import { cast, pickLanguage, signIn, submit, visit } from "../support/booth.js";
import { expectFocusInSight, hostile, misfits, resizerOf, tabUntil } from "../support/booth-layout.js";
import { draftWith, partsOfEveryKind } from "../support/booth-parts.js";
import { checkBallotCommand } from "../support/challenge.js";
import { linesOfBoard, sourceOf } from "../support/election.js";
import { sharedStage } from "../support/shared-stage.js";
import { openElection } from "../support/voting-links.js";

const PHONE = { width: 320, height: 568 };
const PARTS = partsOfEveryKind();
const { president, coach, auditors } = PARTS;
let stage, quick;
test.beforeAll(async () => {
  stage = await sharedStage();
  quick = await openElection(stage, draftWith([president, coach, auditors]), 2);
});
test.use({ viewport: PHONE, hasTouch: true });

/** Names stand between marks that isolate them. */
const named = (words) => new RegExp(words.replaceAll(" ", "[^A-Za-z0-9]+"));
const button = (page, words) => page.getByRole("button", { name: named(words) });
const option = (page, name) => page.locator(".option", { hasText: name });
const gradeOf = (page, name, grade) => page.getByRole("group", { name }).last().getByLabel(grade, { exact: true });
const arriveAt = (page, name) => expect(page.getByRole("heading", { name, level: 1 })).toBeFocused();
const expectOrder = (page, ...names) =>
  expect(page.locator(".order .option-text > bdi")).toHaveText(names.map((name) => new RegExp(`^${name}\\b`)));
const expectSpoken = (page, words) => expect(page.locator("#announcement")).toHaveText(named(words));
const trackerOn = (page) => page.locator("code.tracker").innerText();

/** The answers on the review or the check page, with each rank's number. */
const answersOn = (page) =>
  page
    .locator(":is(.summary, #choices) :is(li, dl > div)")
    .evaluateAll((rows) => rows.map((row) => `${row.value || "-"} ${row.innerText.replace(/\s+/g, " ")}`));

/** Counts and verifies the election. `published` has the decrypted rankings. */
async function resultOf(simulated) {
  await simulated.count([1]);
  const verdict = await verifyRecord(stage.context.engine, sourceOf(await linesOfBoard(stage, simulated)));
  expect(verdict.valid).toBe(true);
  return { ...verdict, published: Object.assign({}, ...verdict.ballots.map(({ choices }) => choices)) };
}

test("a vote by taps on a small phone is shown alike on the review and a second device, and is counted", async ({
  page,
  context,
}) => {
  const simulated = await openElection(stage, draftWith(Object.values(PARTS)));
  const tap = async (...names) => {
    for (const name of names) await option(page, name).tap();
  };
  const next = () => page.locator("button[type=submit]").tap();
  await signIn(page, simulated.links[0]);

  await expect(option(page, "Re-open")).toContainText("stays empty");
  await tap("Bo");
  await next();
  await expect(page.getByRole("alert")).toHaveText(
    "Rank at least 2 to continue. You can also rank none, to leave this blank.",
  );
  await tap("Re-open", "Ada", "Cy", "Dee");
  await expect(page.getByRole("alert")).toContainText("at most 4");
  await expect(page.locator(".count")).toHaveText("4 of 4 ranked");
  await tap("Ada");
  await expectSpoken(page, "Ada Example Amber List is no longer ranked");
  await expect(page.locator(".rank")).toHaveText(["1", "3", "2"]);
  await button(page, "Start again").tap();
  await expectOrder(page);
  await button(page, "Bring my order back").tap();
  await expectOrder(page, "Bo", "Re-open", "Cy");
  await next();

  // All 30, from the last to the first.
  await expect(page.locator(".option")).toHaveCount(30);
  await page.locator(".option").evaluateAll((rows) => rows.toReversed().forEach((row) => row.click()));
  await page.getByRole("combobox", { name: named("Rank of Candidate 1 F") }).selectOption({ label: "1" });
  const up = button(page, "Move Candidate 20 .* up");
  await up.tap();
  // The page follows the row, so the same spot moves it again.
  const { x, y } = await up.boundingBox();
  await page.touchscreen.tap(x + 24, y + 24);
  await expect(page.locator("#announcement")).toContainText("is now rank 10 of 30");
  await button(page, "Remove Candidate 2 F").tap();
  const order = [1, 30, 29, 28, 27, 26, 25, 24, 23, 20, 22, 21, ...Array.from({ length: 17 }, (_, i) => 19 - i)];
  await expectOrder(page, ...order.map((n) => `Candidate ${n}`));
  await expect(button(page, "the same as")).toHaveCount(0);
  expect(await page.evaluate(misfits)).toEqual({ sideways: 0, wrong: [] });
  await expect(page.getByText("published without their voters' names")).toBeAttached();
  await next();

  await tap("Cy", "Ada", "Bo");
  await button(page, "Rank Bo Example the same").tap();
  await expect(page.locator("#announcement")).toContainText("now shares rank 2 of 2");
  await expect(page.getByText("published")).toHaveCount(0);
  await next();

  await arriveAt(page, "coach");
  await expect(page.getByRole("radio", { checked: true })).toHaveCount(0);
  await gradeOf(page, "Ada", "Good").tap();
  await gradeOf(page, "Bo", "Poor").tap();
  await button(page, "Clear grade Bo").tap();
  await expect(page.locator(".count")).toHaveText("1 of 2 graded");
  await next();
  await gradeOf(page, "Ada", "0").tap();
  await gradeOf(page, "Bo", "7").tap();
  await next();

  // With one choice, a tick and a name replace each other.
  const field = page.getByLabel("Name", { exact: true });
  await field.fill("Kit");
  await tap("Blank vote");
  await expect(field).toHaveValue("");
  await field.fill("  Zoe\u0308 \u202e <b>Quill</b> ");
  await expect(page.getByRole("radio", { checked: true })).toHaveCount(0);
  expect(await field.evaluate((input) => [input.spellcheck, input.autocomplete, input.writingSuggestions])).toEqual([
    false,
    "off",
    "false",
  ]);
  await next();
  await page.getByLabel("Name 1").fill("example, bo");
  await button(page, "Choose Bo Example").tap();
  await page.getByLabel("Name 2").fill("ليلى حداد");
  await expect(page.getByLabel("Name 1")).not.toBeEditable();
  await tap("Ada");
  await expect(page.getByRole("alert")).toContainText("including the names");
  await next();

  await trackerOn(page);
  const answers = await answersOn(page);
  expect(answers.filter((answer) => !answer.includes("Candidate"))).toEqual([
    "1 Bo Example (Students for Longer Opening Hours)",
    "2 Re-open nominations",
    "3 Cy Example (Birch List)",
    "1 Cy Example",
    "2 Ada Example – shared rank",
    "2 Bo Example – shared rank",
    "- Ada Example (Amber List) Good",
    "- Bo Example No grade (counts as the lowest)",
    "- Ada Example 0",
    "- Bo Example 7",
    "- Zoë <b>Quill</b> (written in)",
    "- Bo Example",
    "- ليلى حداد (written in)",
  ]);
  const checked = await trackerOn(page);
  await button(page, "Check on another device").tap();
  const link = await page.locator("#challenge-link").textContent();
  const device = await context.newPage();
  await device.goto(link);
  expect([await trackerOn(device.locator("#tracker")), await answersOn(device)]).toEqual([checked, answers]);
  await expectAccessible(device, ["light"]);
  await device.close();
  const { stdout } = await checkBallotCommand(link);
  for (const lines of [
    "    [2] Re-open nominations\n    [3] Cy Example (Birch List)\n    The other options are not ranked\n",
    "    [1] Cy Example\n    [2, shared] Ada Example\n    [2, shared] Bo Example\n",
    "    [Good] Ada Example (Amber List)\n    [no grade, counts as Reject] Bo Example\n",
    "    [x] Bo Example\n    [written in] ليلى حداد\n",
  ])
    expect(stdout).toContain(lines);
  await next();

  await trackerOn(page);
  await simulated.publish("withdrawal", { contest: "president", option: "cy" });
  await next();
  await expect(page.locator(".summary .withdrawn")).toContainText("Cy Example (Birch List) has been withdrawn");
  await button(page, "Change Who should be president").tap();
  await expect(page.getByText("Withdrawn: cannot win")).toHaveCount(2);
  await next();
  await trackerOn(page);
  await cast(page);
  await expect(page.locator(".receipt")).toContainText("rankings are shuffled and published");

  const { published, counts, details } = await resultOf(simulated);
  expect(published).toEqual({ president: ["bo", "ron", "cy"], council: order.map((n) => `c${n}`) });
  expect(details.captain.pairs).toEqual([
    [0, 0, 0, 1],
    [0, 0, 0, 1],
    [1, 1, 0, 1],
    [0, 0, 0, 0],
  ]);
  expect(counts).toMatchObject({ coach: { ada: 3, bo: 0 }, speaker: { ada: 0, bo: 7 }, auditors: { ada: 0, bo: 1 } });
  expect(details.treasurer.writeIns.opened.candidates).toMatchObject([{ name: "Zoë <b>Quill</b>", votes: 1 }]);
  expect(details.auditors.writeIns.opened.candidates).toMatchObject([{ name: "ليلى حداد", votes: 1 }]);
});

test("a vote by keyboard alone never loses the focus, and any change to it seals another ballot", async ({ page }) => {
  const simulated = await openElection(stage, draftWith([president, coach, auditors]));
  const { keyboard } = page;
  async function press(target, key, towards) {
    await tabUntil(page, target, towards);
    await keyboard.press(key);
  }
  await page.goto(simulated.links[0]);
  await press(button(page, "Continue"), "Enter");

  await arriveAt(page, "president");
  for (const name of ["Ada", "Bo", "Cy", "Dee"]) await press(option(page, name).getByRole("checkbox"), "Space");
  await expect(page.getByRole("checkbox", { name: /^Cy .* Rank 3$/ })).toBeChecked();
  const down = button(page, "Move Ada .* down");
  for (let times = 0; times < 4; times++) {
    await press(down, "Enter");
    await expect(down).toBeFocused();
    await expectFocusInSight(page);
  }
  await expectSpoken(page, "Ada Example Amber List is now rank");
  await press(page.getByRole("combobox", { name: named("Rank of Ada") }), "ArrowUp", "Shift+Tab");
  await expectOrder(page, "Bo", "Cy", "Ada", "Dee");
  await press(button(page, "Remove Dee"), "Enter");
  await expect(button(page, "Remove Ada")).toBeFocused();
  await press(button(page, "Continue"), "Enter");

  await arriveAt(page, "coach");
  await press(gradeOf(page, "Ada", "Reject"), "Space");
  await press(button(page, "Clear grade Ada"), "Enter");
  await press(gradeOf(page, "Ada", "Reject"), "ArrowDown");
  await keyboard.press("Enter");

  await arriveAt(page, "audit");
  await tabUntil(page, page.getByLabel("Name 1"));
  await keyboard.insertText("Kit Lark");
  await keyboard.press("Tab");
  for (const [text, problem] of [
    ["kit lark", "written this name already"],
    ["é".repeat(47), "Shorten it by 2 characters"],
    ["Ada example", "is on the list"],
  ]) {
    await keyboard.insertText(text);
    await keyboard.press("Enter");
    await expect(page.getByRole("alert").filter({ hasText: problem })).toBeFocused();
    await press(page.getByLabel("Name 2"), "ControlOrMeta+a", "Shift+Tab");
  }
  await keyboard.press("Backspace");
  await keyboard.press("Enter");

  const trackers = [await trackerOn(page)];
  async function change(title, edit) {
    await press(button(page, `Change .*${title}`), "Enter");
    await arriveAt(page, title);
    await edit();
    await press(button(page, "Continue"), "Enter");
    await arriveAt(page, "Check your choices");
    trackers.push(await trackerOn(page));
  }
  await change("president", () => press(button(page, "Move Bo .* down"), "Space"));
  await change("coach", () => press(gradeOf(page, "Ada", "Poor"), "ArrowDown"));
  await change("audit", () => press(page.getByLabel("Name 1"), "End").then(() => keyboard.insertText("in")));
  await change("coach", () => undefined);
  expect(trackers.map((tracker) => trackers.indexOf(tracker))).toEqual([0, 1, 2, 3, 3]);
  await press(button(page, "Cast my vote"), "Enter");
  await arriveAt(page, "Your vote has been cast");

  const { published, counts, details } = await resultOf(simulated);
  expect([published.president, counts.coach]).toEqual([["cy", "bo", "ada"], { ada: 2, bo: 0 }]);
  expect(details.auditors.writeIns.opened.candidates).toMatchObject([{ name: "Kit Larkin" }]);
});

test("a mouse or a finger drags a row by its grip, and a finger anywhere else scrolls", async ({ page, context }) => {
  await signIn(page, quick.links[0]);
  for (const name of ["Ada", "Bo", "Cy", "Dee"]) await option(page, name).tap();
  const row = (name) => page.locator(".order li", { hasText: name });
  async function middleOf(target) {
    await target.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await target.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }
  const { mouse } = page;
  async function grab(name, toY) {
    const { x, y } = await middleOf(row(name).locator(".grip"));
    await mouse.move(x, y);
    await mouse.down();
    await mouse.move(x, toY(y), { steps: 3 });
  }
  // Held at the dock, the row scrolls the page as far as the list goes.
  await page.locator(".order h2").evaluate((heading) => heading.scrollIntoView());
  await grab("Ada", () => PHONE.height - 20);
  await expect(row("Dee")).toHaveAttribute("style", /translateY\(-/);
  await mouse.up();
  await expectOrder(page, "Bo", "Cy", "Dee", "Ada");
  await expectSpoken(page, "Ada Example Amber List is now rank");
  await grab("Ada", (y) => y - 200);
  await page.keyboard.press("Escape");
  await mouse.up();
  await expectOrder(page, "Bo", "Cy", "Dee", "Ada");

  const browser = await context.newCDPSession(page);
  async function swipe(target, distance) {
    const { x, y } = await middleOf(target);
    const before = await page.evaluate(() => scrollY);
    const touch = (type, ...touchPoints) => browser.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x, y });
    for (const share of [0.25, 0.5, 0.75, 1]) await touch("touchMove", { x, y: y + share * distance });
    await touch("touchEnd");
    return (await page.evaluate(() => scrollY)) !== before;
  }
  expect(await swipe(row("Ada").locator(".grip"), -100)).toBe(false);
  await expectOrder(page, "Bo", "Cy", "Ada", "Dee");
  expect(await swipe(row("Ada").locator(".option-text"), 150)).toBe(true);
  await expectOrder(page, "Bo", "Cy", "Ada", "Dee");
});

test("the screens pass axe, fit 320 px at 200% text whatever an officer wrote, and keep their answers", async ({
  page,
}) => {
  const worst = partsOfEveryKind((en, ar) => (/^\d+$/.test(en) ? { en, ar } : { en: hostile(en), ar: hostile(ar) }));
  const contests = [{ ...worst.president, method: "schulze" }, worst.coach, worst.speaker, worst.auditors];
  const simulated = await openElection(stage, draftWith(contests));
  const resize = await resizerOf(page);
  async function look() {
    await expectAccessible(page);
    await resize(PHONE, 32);
    for (const language of ["ar", "de", "en"]) {
      await pickLanguage(page, language);
      expect(await page.evaluate(misfits), language).toEqual({ sideways: 0, wrong: [] });
    }
    await resize(PHONE, 16);
    await expect(page.locator("body img, body script")).toHaveCount(0);
  }
  const tick = async (...rows) => {
    for (const nth of rows) await page.locator(".option").nth(nth).dispatchEvent("click");
  };
  await signIn(page, simulated.links[0]);
  await tick(4, 1, 0);
  await page.locator("[aria-pressed]").last().click();
  for (const fill of [() => tick(2), () => tick(10), () => page.getByLabel("Name 1").fill(hostile("Ada Example"))]) {
    await look();
    await submit(page);
    await fill();
  }
  await look();
  await page.getByLabel("Name 1").fill("W".repeat(90));
  await submit(page);
  await trackerOn(page);
  await look();

  await page.goBack();
  await expect(page.getByLabel("Name 1")).toHaveValue("W".repeat(90));
  for (const [selector, count] of [
    [":checked[type=radio]", 1],
    [":checked[type=radio]", 1],
    [".order li", 3],
  ]) {
    await page.goBack();
    await expect(page.locator(selector)).toHaveCount(count);
  }
  await expect(page.locator(".rank")).toHaveText(["2", "2", "1"]);
});

test("an empty ballot makes the same requests as a full one", async ({ page, context }) => {
  const requests = [];
  // A route turns the cache off.
  await context.route("**", (route) => route.continue());
  context.on("request", (request) => requests.push(new URL(request.url()).pathname.replace(/[0-9a-f]{64}/, "")));
  const runs = [];
  for (const isFull of [true, false]) {
    await visit(page, quick.links[0]);
    await submit(page);
    await arriveAt(page, "president");
    for (const title of ["president", "coach", "audit"]) {
      await arriveAt(page, title);
      if (isFull && title === "audit") await page.getByLabel("Name 1").fill("Kit");
      else if (isFull) for (const nth of [0, 1]) await page.locator(".option").nth(nth).tap();
      await submit(page);
    }
    await trackerOn(page);
    runs.push(new Set(requests.splice(0)));
  }
  expect([...runs[0]].join()).toContain("/parts-");
  expect(runs[1]).toEqual(runs[0]);
});

test("a reversed ranking, swapped grades and another name each look different on the second device", async ({
  page,
}) => {
  const meant = {
    president: ["ada", "bo"],
    coach: { grades: { ada: 4, bo: 1 } },
    auditors: { options: [], names: ["Kit"] },
  };
  const voter = { key: credentialOf(quick.manifest.id, quick.voters[0].code), group: "all" };
  const [onPage, inText] = [new Set(), new Set()];
  for (const change of [
    {},
    { president: ["bo", "ada"] },
    { coach: { grades: { ada: 1, bo: 4 } } },
    { auditors: { options: [], names: ["Kat"] } },
  ]) {
    const prepared = await prepareBallot(stage.context, quick.election, voter);
    await prepared.seal({ ...meant, ...change }, null);
    const link = challengeLink(stage.url, quick.election, prepared.opening());
    await visit(page, link);
    onPage.add(await page.locator("#choices").innerText());
    inText.add(/Choices:([^]+)Tracker:/.exec((await checkBallotCommand(link)).stdout)[1]);
    if (onPage.size === 1) expect(JSON.parse((await checkBallotCommand(link, "--json")).stdout).choices).toEqual(meant);
  }
  expect([onPage.size, inText.size]).toEqual([4, 4]);
});

test("an altered script or a catalogue that does not come is reported before any choice is made", async ({ page }) => {
  const alter = async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `globalThis.altered = true;${await response.text()}` });
  };
  for (const [chunk, spoil] of [
    [/\/parts-/, alter],
    [/\/en-/, (route) => route.abort()],
  ]) {
    await visit(page, quick.links[1]);
    await arriveAt(page, "Sign in");
    await page.route(chunk, spoil);
    await submit(page);
    await expect(page.getByRole("alert")).toHaveText(/cannot be reached.*Your vote is not cast yet/);
    expect(await page.evaluate(() => globalThis.altered)).toBeUndefined();
    await page.unroute(chunk);
  }
  await submit(page);
  await page.locator("input.code").fill(quick.voters[1].code);
  await submit(page);
  await arriveAt(page, "president");
});
