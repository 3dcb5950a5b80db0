/** What a guardian is told as time passes, and when the box, the download or its own copy of the board fails. */
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { createMemoryNotes } from "@ostrakon/guardian";
import { describe as inWords } from "@ostrakon/intl";
import { en } from "@ostrakon/locales/guardian";
import { attendInTurn } from "@ostrakon/simulation";
import { UnavailableError } from "@ostrakon/transport";
import { linesOfBoard, sourceOf, startMemoryStage } from "../support/election.js";
import { rechain } from "../support/forgery.js";
import { holdCeremony, showing, WAITING } from "../support/guardians.js";
import { smallDraft } from "../support/voters.js";

/** `lines` is the copy of the board itself, and changes with it. One that is set aside is forgotten. */
const createMemoryCopy = (lines = []) => ({
  lines: sourceOf(lines),
  lastLine: async () => lines.at(-1),
  append: async (more) => void lines.push(...more),
  setAside: async () => void lines.splice(0),
});

const stage = await startMemoryStage("guardian reports");
afterAll(() => stage.stop());
const { boxKey } = stage;
const DAY_MS = 86_400_000;
const inDays = (days) => new Date(Date.now() + days * DAY_MS).toISOString();
const TAKEN_BACK = [{ code: "taken-back", params: {} }];
const convene = (names, times) => holdCeremony(stage, smallDraft("homomorphic"), names, times);

/** A box believes the clock that it starts with. */
async function travel(days) {
  stage.clock.aheadMs = days * DAY_MS;
  await stage.restart();
}

test("the stage follows the box's time", async () => {
  onTestFinished(() => travel(0));
  const times = { opens: inDays(20), closes: inDays(30) };
  const [opened, forgotten] = [await convene(["Ada"], times), await convene(["Bo"], times)];
  await opened.officer.vote([{}]);
  const [[ada], [bo]] = [opened.guardians, forgotten.guardians];
  expect((await ada.attend()).stage).toBe("scheduled");
  await travel(25);
  expect((await ada.attend()).stage).toBe("open");
  await travel(35);
  expect(await ada.attend()).toMatchObject({ stage: "ended", waiting: true });
  expect((await bo.attend()).stage).toBe("never-opened");
});

test("a guardian signs nothing while the clocks disagree, and one who was not needed still gets the result", async () => {
  onTestFinished(() => void (stage.clock.aheadMs = 0));
  const { officer, guardians } = await convene(["Ada", "Bo", "Cy"]);
  const [ada, bo, cy] = guardians;
  await officer.vote([{ board: ["bo"] }]);
  await officer.close();
  await ada.attend();
  stage.clock.aheadMs = 6 * 60_000;
  const { stage: stopped, next } = await bo.attend();
  expect(stopped).toBe("clocks-disagree");
  expect(Date.parse(next.params.box.instant)).toBeGreaterThan(Date.parse(next.params.own.instant));
  expect(bo.reviews).toEqual([]);
  stage.clock.aheadMs = 0;
  await attendInTurn([ada, cy]);
  const { result, steps } = await bo.attend();
  const { counts, summary } = result;
  expect(steps.map(({ standing }) => standing)).toEqual(["done", "done", "not-needed", "not-needed"]);
  expect(counts.board).toEqual({ ada: 0, bo: 1 });
  expect(inWords(en, summary)).toMatch(/board\. 1 of 1 voter voted\.$/);
});

describe("a guardian who has checked two ballots", async () => {
  const { officer, guardians } = await convene(["Ada"]);
  const [ada] = guardians;
  await officer.vote([{}, {}]);
  await ada.attend();
  const lines = await linesOfBoard(stage, { election: officer });
  const notes = await ada.notes.read();
  const rewound = lines.slice(0, -1);
  const rewritten = rechain(lines, boxKey, (all) => (all.at(-1).time = inDays(1)));
  const afresh = (changes) => Object.assign(ada, { notes: createMemoryNotes(notes) }).attend(changes);

  test("is warned of a rewound board until all the entries are back", async () => {
    expect((await afresh({ fetcher: showing(stage, lines.slice(0, -2)) })).warnings).toEqual(TAKEN_BACK);
    expect((await ada.attend({ fetcher: showing(stage, rewound) })).warnings).toEqual(TAKEN_BACK);
    expect((await ada.attend()).warnings).toEqual([]);
  });

  test("stays warned while other entries stand in their place", async () => {
    await afresh({ fetcher: showing(stage, rewound) });
    expect((await ada.attend({ fetcher: showing(stage, rewritten) })).warnings).toEqual(TAKEN_BACK);
  });

  test.for([0, 1, lines.length - 1])("takes a download that ends after %i entries for an outage", async (length) => {
    const visit = afresh({ fetcher: showing(stage, lines.slice(0, length), lines.length) });
    await expect(visit).rejects.toThrow(UnavailableError);
    await expect(visit).rejects.toThrow("broke off");
    expect(await ada.notes.read()).toBe(notes);
  });

  test("waits such an outage out", async () => {
    let fetcher = showing(stage, rewound, lines.length);
    const onNews = () => (fetcher = stage.fetch);
    const report = await afresh({ ...WAITING, onNews, fetcher: (...args) => fetcher(...args) });
    expect([report.warnings, fetcher]).toEqual([[], stage.fetch]);
  });

  test("is warned by its copy of the board, when the notes are lost", async () => {
    const kept = [...lines];
    const visit = { fetcher: showing(stage, rewound), copy: createMemoryCopy(kept), notes: createMemoryNotes() };
    expect((await ada.attend(visit)).warnings).toMatchObject([{ code: "notes-lost" }, ...TAKEN_BACK]);
    expect(kept).toEqual(lines);
  });

  test("is told of a copy that cannot be written", async () => {
    const copy = { ...createMemoryCopy(), append: () => Promise.reject(new Error("The disk is full.")) };
    expect((await afresh({ copy })).warnings).toEqual([
      { code: "copy-behind", params: { detail: "The disk is full." } },
    ]);
  });

  test("keeps no other board than the one that it has checked", async () => {
    const kept = [];
    const copy = createMemoryCopy(kept);
    let downloads = 0;
    const fetcher = (url, init) =>
      showing(stage, url.includes("/board?") && downloads++ > 0 ? rewritten : lines)(url, init);
    expect((await afresh({ copy, fetcher })).warnings).toMatchObject([{ code: "copy-behind" }]);
    expect(kept).toEqual(rewound);
    expect((await ada.attend({ copy })).warnings).toEqual([]);
    expect(kept).toEqual(lines);
  });

  test("does not give its copy up for a board that it has not checked", async () => {
    const kept = [...rewound];
    const copy = createMemoryCopy(kept);
    const fork = rechain(lines, boxKey, (all) => all.push(...all.splice(-2, 1)));
    let downloads = 0;
    const fetcher = (url, init) => showing(stage, url.includes("/board?") && downloads++ > 0 ? fork : lines)(url, init);
    expect((await afresh({ copy, fetcher })).warnings).toMatchObject([{ code: "copy-behind" }]);
    expect(kept).toEqual(rewound);
  });
});

describe("a guardian who waits for the close", async () => {
  const { officer, guardians } = await convene(["Ada"]);
  await officer.vote([{}, {}, {}, {}]);
  const all = await linesOfBoard(stage, { election: officer });
  await officer.close();
  const [ada] = guardians;
  const notes = await ada.notes.read();

  test.for([
    ["is rewound", (lines) => lines.slice(0, -1), []],
    ["goes on in another way", (_, longer) => rechain(longer, boxKey, (all) => all.splice(-3, 1)), TAKEN_BACK],
  ])("is warned when the board %s", async ([, alter, atTheEnd]) => {
    let shown = all.slice(0, -2);
    const others = [alter(shown, all), await linesOfBoard(stage, { election: officer })];
    async function fetcher(url, init) {
      const answer = await showing(stage, shown)(url, init);
      return url.includes("/board?")
        ? answer
        : Response.json({ ...(await answer.json()), now: "2999-06-01T00:00:00.000Z" });
    }
    const warnings = [];
    function onReport(report) {
      warnings.push(report.warnings);
      shown = others.shift();
    }
    await ada.attend({ ...WAITING, notes: createMemoryNotes(notes), fetcher, onReport, approve: async () => false });
    expect(warnings).toEqual([[], TAKEN_BACK, atTheEnd]);
  });
});
