/** What a guardian is told as time passes, and when the box, the download or its own copy of the board fails. */
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { cardOf, invitationIn } from "@ostrakon/guardian";
import { UnavailableError } from "@ostrakon/transport";
import { exampleDraft, linesOfBoard, sourceOf, startStage } from "../support/election.js";
import { boxKeyOf, rechain } from "../support/forgery.js";
import { guardianInMemory, playOfficer, showing } from "../support/guardians.js";

const stage = await startStage("guardian reports");
afterAll(() => stage.stop());
const DAY_MS = 86_400_000;
const inDays = (days) => new Date(Date.now() + days * DAY_MS).toISOString();
const TAKEN_BACK = [expect.stringContaining("taken back entries")];
const refuse = async () => false;

/** After the key ceremony. */
async function convene(names, times) {
  const draft = exampleDraft({
    group: "ristretto255",
    guardians: { count: names.length, quorum: Math.min(2, names.length) },
  });
  const officer = await playOfficer(stage, draft, times);
  const invitation = await invitationIn(officer.link, fetch);
  const guardians = names.map((name) => guardianInMemory(stage, invitation, name));
  await officer.appoint(guardians.map(({ identity }) => cardOf(identity)));
  await Promise.all(guardians.map((guardian) => guardian.attend({ wait: true })));
  return { officer, guardians };
}

/** A box believes the clock that it starts with. */
async function travel(days) {
  stage.clock.aheadMs = days * DAY_MS;
  await stage.restart();
}

function copyInMemory(lines = []) {
  return {
    kept: lines,
    lines: sourceOf(lines),
    lastLine: async () => lines.at(-1),
    append: async (more) => void lines.push(...more),
    setAside: async () => void lines.splice(0),
  };
}

test("the words follow the box's time", async () => {
  onTestFinished(() => travel(0));
  const times = { opens: inDays(20), closes: inDays(30) };
  const [opened, forgotten] = [await convene(["Ada"], times), await convene(["Bo"], times)];
  await opened.officer.vote([{}]);
  const [[ada], [bo]] = [opened.guardians, forgotten.guardians];
  expect((await ada.attend()).headline).toBe("Voting has not begun");
  await travel(25);
  expect((await ada.attend()).headline).toBe("The election is open");
  await travel(35);
  expect(await ada.attend()).toMatchObject({ headline: "Voting has ended", waiting: true });
  expect((await bo.attend()).headline).toBe("The election was never opened");
});

test("a guardian outside the round signs nothing while the clocks disagree, and then gets the result", async () => {
  onTestFinished(() => void (stage.clock.aheadMs = 0));
  const { officer, guardians } = await convene(["Ada", "Bo", "Cy"]);
  const [ada, bo, cy] = guardians;
  await officer.vote([{ board: ["bo"] }]);
  await officer.close();
  await Promise.all([ada.attend(), cy.attend()]);
  await officer.beginRound([1, 3]);
  stage.clock.aheadMs = 6 * 60_000;
  expect(await bo.attend()).toMatchObject({
    headline: "The clocks disagree",
    next: expect.stringContaining("Nothing was signed"),
  });
  expect(bo.reviews).toEqual([]);
  stage.clock.aheadMs = 0;
  expect(await bo.attend()).toMatchObject({ stage: "decrypting", signed: true, result: undefined });
  await Promise.all([ada, cy].map((guardian) => guardian.attend({ wait: true })));
  expect((await bo.attend()).result.counts.board).toEqual({ ada: 0, bo: 1, cy: 0 });
});

describe("a guardian who has checked two ballots", async () => {
  const { officer, guardians } = await convene(["Ada"]);
  const [ada] = guardians;
  await officer.vote([{}, {}]);
  await ada.attend();
  const lines = await linesOfBoard(stage, { election: officer });
  const { notes } = ada;
  const rewound = lines.slice(0, -1);
  const rewritten = rechain(lines, boxKeyOf(stage), (all) => (all.at(-1).time = inDays(1)));
  const afresh = (changes) => Object.assign(ada, { notes }).attend(changes);

  test("is warned of a rewound board until all the entries are back", async () => {
    expect((await afresh({ fetcher: showing(lines.slice(0, -2)) })).warnings).toEqual(TAKEN_BACK);
    expect((await ada.attend({ fetcher: showing(rewound) })).warnings).toEqual(TAKEN_BACK);
    expect((await ada.attend()).warnings).toEqual([]);
  });

  test("stays warned while other entries stand in their place", async () => {
    await afresh({ fetcher: showing(rewound) });
    expect((await ada.attend({ fetcher: showing(rewritten) })).warnings).toEqual(TAKEN_BACK);
  });

  test.for([0, 1, lines.length - 1])("takes a download that ends after %i entries for an outage", async (length) => {
    const visit = afresh({ fetcher: showing(lines.slice(0, length), lines.length) });
    await expect(visit).rejects.toThrow(UnavailableError);
    await expect(visit).rejects.toThrow("broke off");
    expect(ada.notes).toBe(notes);
  });

  test("waits such an outage out", async () => {
    let fetcher = showing(rewound, lines.length);
    const onNews = () => (fetcher = fetch);
    const report = await afresh({ wait: true, onNews, fetcher: (...args) => fetcher(...args) });
    expect([report.warnings, fetcher]).toEqual([[], fetch]);
  });

  test("is warned by its copy of the board, when the notes are lost", async () => {
    const copy = copyInMemory([...lines]);
    const { warnings } = await ada.attend({
      fetcher: showing(rewound),
      copy,
      notebook: { read: async () => undefined, write: async () => undefined },
    });
    expect(warnings).toEqual([expect.stringContaining("no notes"), ...TAKEN_BACK]);
    expect(copy.kept).toEqual(lines);
  });

  test("is told of a copy that cannot be written", async () => {
    const copy = { ...copyInMemory(), append: () => Promise.reject(new Error("The disk is full.")) };
    expect((await afresh({ copy })).warnings).toEqual(["Your copy of the board is not up to date. The disk is full."]);
  });

  test("keeps no other board than the one that it has checked", async () => {
    const copy = copyInMemory();
    let downloads = 0;
    const fetcher = (url, init) => showing(url.includes("/board?") && downloads++ > 0 ? rewritten : lines)(url, init);
    expect((await afresh({ copy, fetcher })).warnings).toEqual([expect.stringContaining("not up to date")]);
    expect(copy.kept).toEqual(rewound);
    expect((await ada.attend({ copy })).warnings).toEqual([]);
    expect(copy.kept).toEqual(lines);
  });

  test("does not give its copy up for a board that it has not checked", async () => {
    const [copy, fork] = [
      copyInMemory([...rewound]),
      rechain(lines, boxKeyOf(stage), (all) => all.push(...all.splice(-2, 1))),
    ];
    let downloads = 0;
    const fetcher = (url, init) => showing(url.includes("/board?") && downloads++ > 0 ? fork : lines)(url, init);
    expect((await afresh({ copy, fetcher })).warnings).toEqual([expect.stringContaining("not up to date")]);
    expect(copy.kept).toEqual(rewound);
  });
});

test.for([
  ["is rewound", (lines) => lines.slice(0, -1), []],
  ["goes on in another way", (_, longer) => rechain(longer, boxKeyOf(stage), (all) => all.splice(-3, 1)), TAKEN_BACK],
])("a guardian who waits for the close is warned when the board %s", async ([, alter, atTheEnd]) => {
  const { officer, guardians } = await convene(["Ada"]);
  await officer.vote([{}, {}, {}, {}]);
  const all = await linesOfBoard(stage, { election: officer });
  await officer.close();
  let shown = all.slice(0, -2);
  const others = [alter(shown, all), await linesOfBoard(stage, { election: officer })];
  async function fetcher(url, init) {
    const answer = await showing(shown)(url, init);
    return url.includes("/board?")
      ? answer
      : Response.json({ ...(await answer.json()), now: "2999-06-01T00:00:00.000Z" });
  }
  const warnings = [];
  function onReport(report) {
    warnings.push(report.warnings);
    shown = others.shift();
  }
  await guardians[0].attend({ wait: true, fetcher, onReport, approve: refuse });
  expect(warnings).toEqual([[], TAKEN_BACK, atTheEnd]);
});
