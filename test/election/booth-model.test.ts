/** Whatever the booth says of a vote must be so, and it must come to say something. The world is in booth-model.ts. */
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { en } from "@ostrakon/locales/booth";
import { failureOfRefusal } from "../../client/src/booth/session/failures.js";
import { isBusy, isLastScreen } from "../../client/src/booth/state.js";
import { statementsOf, voteStatusIn } from "../../client/src/booth/statements.js";
import { MAX_CASTS, World } from "../support/booth-model.js";

const HEALTHY = { message: "quick", reply: "quick", question: "quick" };
/** Longer than anything is held up, with all the questions that follow it. */
const CALM_MS = 900_000;

function check(condition, what) {
  if (!condition) throw new Error(what);
}

/** The box's truth about the voter at a tab. */
function truthAt(tab) {
  const { box, travelling, ballots } = tab.world;
  const { voter } = tab.booth.state.knowledge;
  const [last, vote] = [box.lastOf(voter), box.voteOf(voter)];
  const isAnnulled = ({ tracker }) => box.annulled.has(tracker);
  const sent = tab.sent.slice(tab.firstSent).filter((message) => message.voter === voter);
  const isStored = ({ kind, tracker }) => box.entries.some((entry) => entry.kind === kind && entry.tracker === tracker);
  const isSame = (a, b) => a.kind === b.kind && a.tracker === b.tracker;
  const mayBeTaken = ({ kind, replaces }) =>
    kind === "ballot"
      ? replaces === (last?.tracker ?? null) && box.ballotsOf(voter).length < MAX_CASTS
      : !box.confirmationOf(voter);
  const arriving = [...travelling].filter(
    (message) => message.voter === voter && mayBeTaken(message) && !isAnnulled(message),
  );
  return {
    ...{ box, ballots, voter, last, vote, sent, isStored },
    own: box.ballotsOf(voter).findLast((ballot) => sent.some((message) => isSame(message, ballot))),
    isOwnArriving: box.isOpen && arriving.some((message) => sent.some((own) => isSame(own, message))),
    hasSent: box.ballotsOf(voter).length > 0,
    hasClosed: !box.isOpen,
    wasAnnulled: box.ballotsOf(voter).some(isAnnulled),
    // An answer is true when it is given. A deed may follow it, and `checkOnReturn` demands that the next look finds that.
    hasCounted: vote ?? (tab.world.lastDeedAt >= tab.lookedAt && box.ballotsOf(voter).at(-1)),
    hasAnswered: tab.answeredAfter === tab.presses,
  };
}

/** While voting is open, another tab may have voted since the box last answered. Nothing from this tab may have. */
const nothingOwnCounts = ({ sent, isStored, isOwnArriving, box, last }) =>
  !isOwnArriving &&
  !sent.some(
    (each) =>
      isStored(each) &&
      (box.manifest.codeService ? each.kind === "confirmation" : each.tracker === last?.tracker || !box.annulled.size),
  );
const neverCounts = ({ vote, hasClosed }) => hasClosed && !vote;
const choicesAreNotCast = ({ isStored, isOwnArriving }, { screen, knowledge }) => {
  const tracker = screen.name === "review" ? screen.sealed?.tracker : knowledge.changed ? undefined : knowledge.latest;
  return !isOwnArriving && !isStored({ kind: "ballot", tracker });
};

/** What each of the booth's sentences claims. */
const CLAIMS = {
  "not-cast": nothingOwnCounts,
  unconfirmed: (truth) => truth.hasSent && nothingOwnCounts(truth),
  counts: ({ hasCounted }) => hasCounted,
  "earlier-counts": ({ hasCounted }) => hasCounted,
  replaced: ({ own, hasCounted }) => own && hasCounted && own !== hasCounted,
  annulled: (truth) => truth.wasAnnulled && nothingOwnCounts(truth),
  "may-vote-again": (_, { overview }) => overview.voting === "open",
  disputed: ({ box, voter }) => box.confirmationOf(voter),
  cancelled: ({ box }) => box.deeds.cancellation,
  "choices-not-cast": choicesAreNotCast,
  "none-counts": (truth) => neverCounts(truth) && !truth.hasSent,
  "never-confirmed": (truth) => neverCounts(truth) && truth.hasSent,
  "too-late": neverCounts,
  "choices-too-late": (truth, state) =>
    (truth.hasClosed || truth.box.manifest.codeService) && choicesAreNotCast(truth, state),
  sending: (_, { screen }) => screen.isBusy,
  "maybe-cast": () => true,
  "ballot-absent": ({ hasAnswered }) => hasAnswered,
  "confirmation-absent": ({ hasAnswered, hasSent }) => hasAnswered && hasSent,
  asking: () => true,
};

/** Called after every event in a tab. */
function observe(tab, before, event, seen) {
  const { state } = tab.booth;
  const { screen, knowledge, failure, choices } = state;
  check(!/CODE|quokka|numbat/.test(tab.kept), "A code or a choice outlasts a reload.");
  check(!JSON.stringify(state).includes("SECRET"), "A ticket is in the state.");
  if (event.type === "load" && before.screen.name === "loading") tab.lookedAt = tab.world.now;
  if (failure?.problem === "voided") check(tab.world.box.annulledOf("voter"), "A ballot is wrongly called annulled.");
  if (!knowledge || !state.overview) return;
  // What another voter has sent from this tab is forgotten with that voter.
  if (knowledge.voter !== before.knowledge?.voter) {
    [tab.firstSent, tab.asked] = [tab.sent.length, 0];
    check(Object.keys(choices).length === 0, "A voter gets the last one's choices.");
  }
  if (event.answer?.overview ?? event.answer?.report) tab.answeredAfter = tab.presses;
  const truth = truthAt(tab);
  const [status, statements] = [voteStatusIn(state), statementsOf(state)];
  check(statements.length > 0, "The booth says nothing.");
  for (const statement of statements) {
    seen?.add(statement);
    check(CLAIMS[statement](truth, state), `"${statement}" is not so, on the screen "${screen.name}".`);
  }
  // What a voter asks anew is answered with nothing older than the question.
  const isSending = screen.name === "sending" && (event.type === "cast" || before.screen.name === "review");
  if ((event.type === "load" || isSending) && state.screen !== before.screen) tab.asked = truth.vote?.position ?? 0;

  if (status.vote) {
    const { ballot, counted } = status.vote;
    check(truth.box.ballotsOf(truth.voter).includes(ballot), "The receipt is for no ballot of this voter's.");
    check(counted === (truth.box.confirmationOf(truth.voter) ?? ballot), "The receipt does not show that it counts.");
  }
  if (screen.name === "receipt" && before.screen.name !== "receipt") {
    check(status.vote, "There is a receipt without a vote.");
    const isForChoices = truth.ballots.get(truth.own?.tracker)?.choice === before.choices.q?.[0];
    const hadChoices = before.contests && !truth.box.manifest.codeService && before.screen.name !== "sign-in";
    check(!hadChoices || isForChoices, "The receipt is for other choices than the voter's last.");
  }
  if (screen.name === "codes" && screen.work) {
    check(
      truth.ballots.get(truth.box.ballotsOf(truth.voter)[0].tracker).choice === choices.q?.[0],
      "The codes stand beside other choices.",
    );
  }
  if (failure?.problem === "superseded" && failure !== before.failure) {
    check(
      truth.box.ballotsOf(truth.voter).some((ballot) => !truth.sent.some(({ tracker }) => tracker === ballot.tracker)),
      "The voter's own ballot is called another's.",
    );
  }
  if (
    before.screen.name === "sending" &&
    event.type !== "cast" &&
    screen.name === "sending" &&
    screen.replaces !== before.screen.replaces
  ) {
    check(
      truth.sent.some(({ tracker }) => tracker === screen.replaces),
      "Another's ballot is replaced unasked.",
    );
  }
  if (before.screen.name === "review" && screen.name === "sending" && event.answer?.news) {
    check(tab.noticesRead >= event.answer.news.notices.length, "A vote is cast past a notice.");
  }
  if (screen.name === "review" && !screen.isBusy) tab.noticesRead = state.overview.news.notices.length;
  if (failure?.problem === "no-ticket" && failure !== before.failure && truth.box.isOpen && truth.last && !truth.vote) {
    const isOwn = ({ shelf, everSent }) => shelf === tab.shelf && everSent.has(truth.last.tracker);
    check(!tab.world.tabs.some(isOwn), "The browser has lost its ticket.");
  }
  if (isLastScreen(screen)) check(Object.keys(choices).length === 0, "The choices are kept.");
}

/** Nobody waits more than ten seconds for a word on what was sent. */
function checkPatience({ booth, world, pressed }) {
  if (!booth || statementsOf(booth.state)[0] !== "sending" || pressed?.kind !== "ballot") return;
  check(booth.state.screen.name !== "sending" || world.now - pressed.at <= 10_000, "The voter is left waiting.");
}

/** Once the network is well again, no doubt remains but over a message that never arrived. */
function checkSettled(tab) {
  const { state } = tab.booth;
  check(!isBusy(state) && state.screen.name !== "not-open", `The booth is stuck on "${state.screen.name}".`);
  if (!state.knowledge || !state.overview) return;
  const [truth, status] = [truthAt(tab), voteStatusIn(state)];
  if (status.is === "unknown") {
    check(status.isAbsent && status.sent && truth.box.isOpen, "The booth never finds out.");
    const latest = { kind: "ballot", tracker: state.knowledge.latest };
    check(status.sent === "confirmation" ? !truth.vote : !truth.isStored(latest), "What is stored is called absent.");
    return;
  }
  const shown = status.vote?.ballot ?? truth.box.entries.find(({ tracker }) => tracker === state.knowledge.annulled);
  check((shown?.position ?? 0) >= (tab.asked ?? 0) || !truth.vote, "The booth goes by an old answer.");
  if (state.overview.voting === "closed" && !(tab.world.lastDeedAt >= tab.lookedAt)) {
    check(status.vote?.ballot === truth.vote, "The last word is wrong.");
  }
  if (status.is === "counts" && truth.own?.position < status.vote.ballot.position) {
    check(false, "A replaced vote is not called so.");
  }
  if (isLastScreen(state.screen)) check(!tab.session.hasKey, "The voter's key is kept.");
}

/** A voter who comes back to the tab is told what the office has done. */
function checkOnReturn(tab) {
  const { knowledge, overview, screen } = tab.booth.state;
  if (!knowledge || !overview) return;
  const [{ box, voter, vote }, status] = [truthAt(tab), voteStatusIn(tab.booth.state)];
  if (box.deeds.cancellation) return check(screen.name === "cancelled", "The cancellation is not shown.");
  check(!box.removed.has(voter), "A removed voter is not told.");
  if (status.is === "unknown") return;
  check(status.vote?.ballot === vote, "The booth goes by an answer from before a deed.");
  check((status.is === "annulled") === Boolean(box.annulledOf(voter)), "An annulment is not told.");
  if (vote) check(![...tab.shelf.keys()].some((key) => key.startsWith(voter)), "A spent ticket is kept.");
}

/** The office's deeds stand after the messages that have come, and before the close. */
const deed =
  (work) =>
  ({ world }) => {
    const { box, travelling } = world;
    if (box.manifest.format === 1 || box.isClosed || travelling.size > 0) return;
    world.lastDeedAt = world.now;
    work(box, world);
  };

/** Presses the screen's main button. */
function press(tab) {
  const { screen } = tab.booth.state;
  const type = { loading: "load", contest: "proceed", challenge: "end-challenge", codes: "fetch-codes" }[screen.name];
  if (screen.name === "sign-in") tab.signIn();
  else if (screen.name === "confirmed" || screen.codes) tab.confirm();
  else if (isLastScreen(screen)) tab.open();
  else tab.booth.dispatch({ type: type ?? "cast" });
}

const choose = (tab, option) => tab.booth.dispatch({ type: "choose", contest: "q", answer: [option] });

const MOVES = {
  press,
  /** As far as one press of Cast or Confirm. */
  async hurry(tab) {
    for (let presses = 0; presses < 5; presses++) {
      const before = tab.sent.length;
      press(tab);
      await tab.world.run(250);
      if (tab.sent.length > before) return;
      await tab.world.run(3500);
    }
  },
  change(tab) {
    tab.booth.dispatch({ type: "go", place: 0 });
    choose(tab, tab.world.pick(["quokka", "numbat"]));
  },
  traverse: (tab) => tab.booth.dispatch({ type: "traverse", place: tab.world.pick(["sign-in", 0, "review"]) }),
  challenge: ({ booth }) => booth.dispatch({ type: "challenge", tracker: booth.state.screen.sealed?.tracker }),
  mistype: (tab) => tab.confirm("wrong"),
  neighbour(tab) {
    tab.booth.dispatch({ type: "traverse", place: "sign-in" });
    tab.signInAsNeighbour();
  },
  reload: (tab) => tab.reload(),
  open: (tab) => tab.open(),
  kill: (tab) => tab.session.kill(),
  network({ world }) {
    world.network = {
      message: world.pick(["quick", "quick", "slow", "stalled", "late", "lost"]),
      reply: world.pick(["quick", "slow", "stalled", "lost"]),
      question: world.pick(["quick", "quick", "quick", "flaky", "lost"]),
    };
  },
  heal: ({ world }) => (world.network = HEALTHY),
  close: ({ world }) => void world.box.close(),
  return: ({ booth }) => booth.dispatch({ type: "return" }),
  notice: ({ world: { box } }) => box.announce("notices", {}),
  // With return codes, an annulment always takes the voter's code with it.
  annul: deed((box) => box.manifest.codeService ?? box.annul("voter")),
  expel: deed((box, world) => (world.pick([true, false]) ? box.remove("voter") : (box.deeds.cancellation = {}))),
  withhold: ({ world }) => (world.missing = world.pick([undefined, "unreachable", "refused", "closed"])),
  expire: ({ world: { box, now } }) => (box.closes = Math.min(box.closes, now + 500)),
};
const WEIGHTS = { hurry: 14, press: 4, change: 6, network: 8, reload: 4, traverse: 2, heal: 2, annul: 3 };

const scripts = fc.record({
  seed: fc.integer({ min: 1, max: 2 ** 30 }),
  format: fc.constantFrom(1, 2, 2),
  isOneBrowser: fc.boolean(),
  opens: fc.constantFrom(0, 0, 0, 4000),
  moves: fc.array(
    fc.tuple(
      fc.oneof(...Object.keys(MOVES).map((name) => ({ arbitrary: fc.constant(name), weight: WEIGHTS[name] ?? 1 }))),
      fc.constantFrom(0, 0, 0, 1),
      fc.constantFrom(0, 50, 1000, 3500, 9000, 11_000, 40_000),
    ),
    { maxLength: 30, size: "max" },
  ),
});

test("whatever the booth claims is so, and every doubt is settled", async () => {
  const seen = new Set();
  const holds = fc.asyncProperty(fc.boolean(), scripts, async (hasCodes, { moves, ...settings }) => {
    const world = new World({ ...settings, hasCodes, observe: (...event) => observe(...event, seen) });
    const { tabs } = world;
    for (const tab of tabs) tab.open();
    await world.run(500);
    MOVES.network(tabs[0]);
    for (const [move, tab, ms] of moves) {
      await MOVES[move](tabs[tab]);
      await world.run(ms);
      tabs.forEach(checkPatience);
    }
    world.network = HEALTHY;
    await world.run(CALM_MS);
    tabs.forEach(checkSettled);
    tabs.forEach(MOVES.return);
    await world.run(5000);
    tabs.forEach(checkOnReturn);
  });
  await fc.assert(holds, { numRuns: 1500 });
  expect([...seen].sort()).toEqual(Object.keys(en.statements).sort());
});

/** A voter on the review, or with return codes before the confirmation. */
async function voterAtReview(settings = {}) {
  const world = new World({ ...settings, observe });
  world.checkingMs = [300];
  const [tab] = world.tabs;
  const said = () => [tab.booth.state.screen.name, ...statementsOf(tab.booth.state)];
  async function review(at = tab, option = "quokka") {
    at.open();
    await world.run(500);
    at.signIn();
    await world.run(6000);
    choose(at, option);
    await after(() => press(at), 3000);
  }
  async function after(move, ms = 11_000) {
    move();
    await world.run(ms);
    return said();
  }
  await review();
  const cast = (network, ms) => after(() => ((world.network = { ...HEALTHY, ...network }), press(tab)), ms);
  return { world, tab, review, after, cast, heal: () => after(() => (world.network = HEALTHY), 30_000) };
}

test.each([
  ["too few ranks", { type: "ranked", method: "stv" }, ["quokka"], ["numbat", "quokka"]],
  ["equal ranks under STV", { type: "ranked", method: "stv" }, { ranks: [["quokka", "numbat"]] }, ["quokka", "numbat"]],
  ["a repeated name", { writeIns: 2 }, { options: [], names: ["Emu", "Emu"] }, { options: [], names: ["Emu", "Kea"] }],
  [
    "a name of 92 bytes",
    { writeIns: 1 },
    { options: ["quokka"], names: ["é".repeat(46)] },
    { options: ["quokka"], names: ["é".repeat(45)] },
  ],
])("the browser's Forward does not lead past %s, and Back keeps the answer", async (_, settings, unfinished, whole) => {
  const world = new World({ observe });
  world.contest = { ...world.contest, choose: { min: 2, max: 2 }, ...settings };
  const [tab] = world.tabs;
  tab.open();
  await world.run(500);
  tab.signIn();
  await world.run(6000);
  for (const [answer, screen] of [
    [unfinished, "contest"],
    [whole, "review"],
  ]) {
    tab.booth.dispatch({ type: "choose", contest: "q", answer });
    tab.booth.dispatch({ type: "traverse", place: "review" });
    expect(tab.booth.state.screen.name).toBe(screen);
    tab.booth.dispatch({ type: "traverse", place: 0 });
    await world.run(4000);
    expect(tab.booth.state.choices.q).toEqual(answer);
  }
});

describe("the booth says", () => {
  test("within ten seconds of sending that a vote whose reply stalls may be cast, and then finds out", async () => {
    const { cast, heal } = await voterAtReview();
    expect(await cast({ reply: "stalled", question: "lost" }, 11_000)).toEqual(["sending", "maybe-cast"]);
    expect(await heal()).toEqual(["receipt", "counts"]);
  });

  test("the same of a confirmation, and then shows the finalisation code", async () => {
    const { world, tab, cast, after, heal } = await voterAtReview({ hasCodes: true });
    expect(await cast()).toEqual(["codes", "not-cast"]);
    await cast({ reply: "stalled" }, 1000);
    expect(await after(() => (world.network.question = "lost"), 9000)).toEqual(["codes", "maybe-cast"]);
    expect(await heal()).toEqual(["receipt", "counts"]);
    expect(tab.booth.state.screen.finalisationCode).toBe("12345678");
  });

  test("that the earlier vote counts, to a voter who casts again after the close", async () => {
    const { world, cast, review } = await voterAtReview();
    await cast();
    await review();
    await world.box.close();
    expect(await cast()).toEqual(["closed", "earlier-counts", "choices-too-late"]);
  });

  test.each([
    [{ reply: "lost" }, "counts", ["receipt", "counts"]],
    [{ message: "lost" }, "none-counts", ["closed", "too-late"]],
  ])("after the close what became of a vote with %o", async (network, byLink, byReload) => {
    const { world, tab, cast, after } = await voterAtReview();
    await cast({ ...network, question: "lost" });
    await world.box.close();
    world.network = HEALTHY;
    expect(await after(() => tab.reload(), 1000)).toEqual(byReload);
    expect(await after(() => tab.open())).toEqual(["closed", byLink]);
  });

  test("that a vote counts after a reload, of the receipt or of a later visit, until it is replaced", async () => {
    const { world, tab, cast, review, after } = await voterAtReview();
    await cast();
    expect(await after(() => tab.reload())).toEqual(["receipt", "counts"]);
    await review(world.tabs[1]);
    await after(() => press(world.tabs[1]));
    expect(await after(() => tab.reload())).toEqual(["receipt", "replaced"]);
    await review();
    expect(await after(() => tab.reload())).toEqual(["sign-in", "earlier-counts"]);
  });

  test("nothing of another's vote when the voter's own, whose reply was lost, is replaced", async () => {
    const { world, tab, cast, after } = await voterAtReview();
    await cast({ reply: "lost", question: "lost" });
    tab.booth.dispatch({ type: "go", place: 0 });
    choose(tab, "numbat");
    await after(() => press(tab), 3000);
    const { tracker } = tab.booth.state.screen.sealed;
    expect(await cast({}, 30_000)).toEqual(["receipt", "counts"]);
    expect(voteStatusIn(tab.booth.state).vote).toMatchObject({
      ballot: { tracker, position: 2 },
      replacesEarlier: true,
    });
    expect(world.ballots.get(tracker).choice).toBe("numbat");
  });

  test("that a vote is annulled, even one whose reply was lost, and takes the same choices on a new ballot", async () => {
    const { world, tab, cast, after, heal } = await voterAtReview();
    await cast({ reply: "lost", question: "lost" }, 30_000);
    world.box.annul("voter");
    expect(await heal()).toEqual(["sign-in", "annulled", "may-vote-again"]);
    await after(() => press(tab));
    expect(await after(() => press(tab))).toEqual(["review", "annulled", "not-cast"]);
    expect(await cast()).toEqual(["receipt", "counts"]);
    const vote = world.box.voteOf("voter");
    expect([vote.position, vote.replaces, world.ballots.get(vote.tracker).choice]).toEqual([2, null, "quokka"]);
  });

  test.each(["reload", "return"])("on a %s no longer that the vote of a removed voter counts", async (move) => {
    const { world, tab, cast, after } = await voterAtReview();
    expect(await cast()).toEqual(["receipt", "counts"]);
    world.box.remove("voter");
    world.lastDeedAt = world.now;
    await world.run(1);
    expect(await after(() => MOVES[move](tab))).toEqual(["sign-in"]);
    expect(tab.booth.state.failure).toEqual({ problem: "voided" });
  });

  test("what is new before it sends a ballot, and again before it sends the confirmation", async () => {
    const { world, tab, cast } = await voterAtReview({ hasCodes: true });
    world.box.announce("withdrawn", { contest: "q", option: "quokka" });
    expect(await cast()).toEqual(["review", "not-cast"]);
    expect([tab.booth.state.failure, tab.sent]).toEqual([{ problem: "news" }, []]);
    await cast();
    world.box.announce("notices", {});
    expect(await cast()).toEqual(["codes", "not-cast"]);
    expect([tab.booth.state.failure, tab.sent.length]).toEqual([{ problem: "news" }, 1]);
    expect(await cast()).toEqual(["receipt", "counts"]);
  });

  test("that the election is cancelled to a voter who confirms, and erases the ticket", async () => {
    const { world, tab, cast } = await voterAtReview({ hasCodes: true });
    await cast();
    expect(tab.shelf.size).toBe(1);
    world.box.deeds.cancellation = {};
    expect(await cast()).toEqual(["cancelled", "cancelled"]);
    expect(tab.shelf.size).toBe(0);
  });

  test("why a finalisation code is missing, and lets the voter ask again", async () => {
    const { world, tab, cast } = await voterAtReview({ hasCodes: true });
    await cast();
    world.missing = "unreachable";
    expect(await cast()).toEqual(["confirmed", "counts"]);
    expect(tab.booth.state.failure).toEqual({ problem: "no-finalisation" });
    world.missing = "refused";
    expect(await cast()).toEqual(["confirmed", "disputed"]);
    world.missing = "closed";
    expect(await cast()).toEqual(["receipt", "counts"]);
    expect(tab.booth.state.screen).toMatchObject({ finalisationCode: undefined, isCodeLost: true });
  });

  test("to wait after too many votes, except in format 1, where waiting does not help", () => {
    const problemIn = (format) => failureOfRefusal({ reason: "too-many-votes" }, { format }).problem;
    expect([1, 2].map(problemIn)).toEqual(["too-many-votes", "too-soon"]);
  });

  test("that voting is open soon after the cue, and not before", async () => {
    const world = new World({});
    const [tab] = world.tabs;
    world.box.deeds.awaitsStart = true;
    tab.open();
    await world.run(60_000);
    expect(tab.booth.state.screen.name).toBe("not-open");
    world.box.deeds.awaitsStart = false;
    await world.run(8000);
    expect(tab.booth.state.screen.name).toBe("sign-in");
  });

  test("that voting is open as soon as the box's clock does, whatever looks have failed", async () => {
    const world = new World({ opens: 100_000 });
    const [tab] = world.tabs;
    tab.open();
    await world.run(1000);
    world.network.question = "lost";
    await world.run(50_000);
    world.network.question = "quick";
    await world.run(48_000);
    expect(tab.booth.state).toMatchObject({ screen: { name: "not-open" }, failure: undefined });
    await world.run(2000);
    expect(tab.booth.state.screen.name).toBe("sign-in");
  });
});
