/** Whatever the booth says of a vote must be so, and it must come to say something. The world is in booth-model.ts. */
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { en } from "@ostrakon/locales/booth";
import { isBusy } from "../../client/src/booth/state.js";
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
  const sent = tab.sent.slice(tab.firstSent).filter((message) => message.voter === voter);
  const isStored = ({ kind, tracker }) => box.entries.some((entry) => entry.kind === kind && entry.tracker === tracker);
  const isSame = (a, b) => a.kind === b.kind && a.tracker === b.tracker;
  const mayBeTaken = ({ kind, replaces }) =>
    kind === "ballot"
      ? replaces === (last?.tracker ?? null) && box.ballotsOf(voter).length < MAX_CASTS
      : !box.confirmationOf(voter);
  const arriving = [...travelling].filter((message) => message.voter === voter && mayBeTaken(message));
  return {
    ...{ box, ballots, voter, last, vote, sent, isStored },
    own: box.ballotsOf(voter).findLast((ballot) => sent.some((message) => isSame(message, ballot))),
    isOwnArriving: box.isOpen && arriving.some((message) => sent.some((own) => isSame(own, message))),
    hasClosed: !box.isOpen,
    hasAnswered: tab.answeredAfter === tab.presses,
  };
}

/** While voting is open, another tab may have voted since the box last answered. Nothing from this tab may have. */
const nothingOwnCounts = ({ sent, isStored, isOwnArriving, box }) =>
  !isOwnArriving && !sent.some((each) => isStored(each) && (each.kind === "confirmation" || !box.manifest.codeService));
const neverCounts = ({ vote, hasClosed }) => hasClosed && !vote;
const choicesAreNotCast = ({ isStored, isOwnArriving }, { screen, knowledge }) => {
  const tracker = screen.name === "review" ? screen.sealed?.tracker : knowledge.changed ? undefined : knowledge.latest;
  return !isOwnArriving && !isStored({ kind: "ballot", tracker });
};

/** What each of the booth's sentences claims. */
const CLAIMS = {
  "not-cast": nothingOwnCounts,
  unconfirmed: (truth) => truth.last && nothingOwnCounts(truth),
  counts: ({ vote }) => vote,
  "earlier-counts": ({ vote }) => vote,
  replaced: ({ own, vote }) => own && vote && own !== vote,
  "choices-not-cast": choicesAreNotCast,
  "none-counts": (truth) => neverCounts(truth) && !truth.last,
  "never-confirmed": (truth) => neverCounts(truth) && truth.last,
  "too-late": neverCounts,
  "choices-too-late": (truth, state) =>
    (truth.hasClosed || truth.box.manifest.codeService) && choicesAreNotCast(truth, state),
  sending: (_, { screen }) => screen.isBusy,
  "maybe-cast": () => true,
  "ballot-absent": ({ hasAnswered }) => hasAnswered,
  "confirmation-absent": ({ hasAnswered, last }) => hasAnswered && last,
  asking: () => true,
};

/** Called after every event in a tab. */
function observe(tab, before, event, seen) {
  const { state } = tab.booth;
  const { screen, knowledge, failure, choices } = state;
  check(!/CODE|quokka|numbat/.test(tab.kept), "A code or a choice outlasts a reload.");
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
  if (["load", "cast"].includes(event.type) && state.screen !== before.screen) tab.asked = truth.vote?.position ?? 0;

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
    check(truth.ballots.get(truth.last.tracker).choice === choices.q?.[0], "The codes stand beside other choices.");
  }
  if (failure?.problem === "superseded" && failure !== before.failure) {
    check(
      truth.box.ballotsOf(truth.voter).some((ballot) => !truth.sent.some(({ tracker }) => tracker === ballot.tracker)),
      "The voter's own ballot is called another's.",
    );
  }
  if (event.type !== "cast" && screen.name === "sending" && screen.replaces !== before.screen.replaces) {
    check(
      truth.sent.some(({ tracker }) => tracker === screen.replaces),
      "Another's ballot is replaced unasked.",
    );
  }
  if (["receipt", "closed"].includes(screen.name)) check(Object.keys(choices).length === 0, "The choices are kept.");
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
  check((status.vote?.ballot.position ?? 0) >= (tab.asked ?? 0) || !truth.vote, "The booth goes by an old answer.");
  if (state.overview.voting === "closed") check(status.vote?.ballot === truth.vote, "The last word is wrong.");
  if (status.is === "counts" && truth.own?.position < status.vote.ballot.position) {
    check(false, "A replaced vote is not called so.");
  }
  if (["receipt", "closed"].includes(state.screen.name)) check(!tab.session.hasKey, "The voter's key is kept.");
}

/** Presses the screen's main button. */
function press(tab) {
  const { screen } = tab.booth.state;
  const type = { loading: "load", contest: "proceed", challenge: "end-challenge", codes: "fetch-codes" }[screen.name];
  if (screen.name === "sign-in") tab.signIn();
  else if (screen.name === "confirmed" || screen.codes) tab.confirm();
  else if (["receipt", "closed"].includes(screen.name)) tab.open();
  else tab.booth.dispatch({ type: type ?? "cast" });
}

const choose = (tab, option) => tab.booth.dispatch({ type: "choose", contest: "q", options: [option] });

const MOVES = {
  press,
  /** As far as one press of Cast or Confirm. */
  async hurry(tab) {
    for (let presses = 0; presses < 5; presses++) {
      const before = tab.sent.length;
      press(tab);
      await tab.world.run(0);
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
  expire: ({ world: { box, now } }) => (box.closes = Math.min(box.closes, now + 500)),
};
const WEIGHTS = { hurry: 14, press: 4, change: 6, network: 8, reload: 4, traverse: 2, heal: 2 };

const scripts = fc.record({
  seed: fc.integer({ min: 1, max: 2 ** 30 }),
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
  });
  await fc.assert(holds, { numRuns: 1500 });
  expect([...seen].sort()).toEqual(Object.keys(en.statements).sort());
});

/** A voter on the review, or with return codes before the confirmation. */
async function voterAtReview(settings = {}) {
  const world = new World({ ...settings, observe });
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

describe("the booth says", () => {
  test("within ten seconds that a vote whose reply stalls may be cast, and then finds out", async () => {
    const { cast, heal } = await voterAtReview();
    expect(await cast({ reply: "stalled", question: "lost" }, 10_000)).toEqual(["sending", "maybe-cast"]);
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
