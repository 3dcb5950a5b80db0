/**
 * A model of the ballot box with one voter, and of that voter's tabs, in which the real booth runs. Time is simulated,
 * and every request and every reply can be held up or lost.
 */
import { Booth } from "../../client/src/booth/booth.js";
import { overviewOf } from "../../client/src/booth/session/overview.js";
import { fetchReport } from "../../client/src/booth/session/report.js";

export const CODE = "THE-VOTING-CODE";
export const CONFIRMATION_CODE = "THE-CONFIRMATION-CODE";
const CONTEST = { id: "q", choose: { min: 0, max: 1 }, options: [{ id: "quokka" }, { id: "numbat" }] };
const NEIGHBOURS_CODE = "THE-NEIGHBOURS-CODE";
export const MAX_CASTS = 4;

class Silence extends Error {}
const instant = (ms) => new Date(ms).toISOString();

/** The rules of board/rules/ballot.ts. */
class Box {
  entries = [];
  isClosed = false;
  /** The office's deeds, as the status has them. */
  deeds = { withdrawn: [], notices: [] };
  /** The trackers of annulled ballots, and the voters who were removed. */
  annulled = new Set();
  removed = new Set();
  #world;
  #underWay = new Map();

  constructor(world, { hasCodes, opens, format }) {
    this.#world = world;
    [this.opens, this.closes] = [opens, 1e9];
    this.manifest = {
      format,
      opens: instant(opens),
      scheme: hasCodes ? "return-codes" : "homomorphic",
      codeService: hasCodes ? {} : undefined,
    };
  }

  ballotsOf = (voter) => this.entries.filter((entry) => entry.kind === "ballot" && entry.voter === voter);
  annulledOf = (voter) => [this.ballotsOf(voter).at(-1)?.tracker].find((tracker) => this.annulled.has(tracker));
  lastOf = (voter) => (this.annulledOf(voter) ? undefined : this.ballotsOf(voter).at(-1));
  confirmationOf = (voter) => this.entries.find((entry) => entry.kind === "confirmation" && entry.voter === voter);
  /** The ballot that counts. */
  voteOf = (voter) =>
    !this.deeds.cancellation && (!this.manifest.codeService || this.confirmationOf(voter))
      ? this.lastOf(voter)
      : undefined;

  annul(voter) {
    if (this.lastOf(voter)) this.annulled.add(this.lastOf(voter).tracker);
  }

  remove(voter) {
    this.annul(voter);
    this.removed.add(voter);
  }

  /** The list is replaced, since a status that is on its way still holds the old one. */
  announce(list, item) {
    this.deeds[list] = [...this.deeds[list], item];
  }

  get isOpen() {
    const { cancellation, awaitsStart } = this.deeds;
    return (
      !this.isClosed && !cancellation && !awaitsStart && this.#world.now >= this.opens && this.#world.now < this.closes
    );
  }

  status() {
    return overviewOf(
      {
        ...this.deeds,
        phase: this.deeds.cancellation ? "cancelled" : this.isClosed ? "closed" : "open",
        ballotsPending: this.#underWay.size > 0,
        now: instant(this.#world.now),
        closes: instant(this.closes),
      },
      this.manifest,
    );
  }

  /** As the office does it: ballots that have come stand before it. */
  async close() {
    while (this.#underWay.size > 0) await Promise.all(this.#underWay.values());
    this.isClosed = true;
  }

  /** A message is judged by when it came, and stored when its proofs are checked. A repeat shares the first copy's fate. */
  take(message) {
    const [id, wasOpen] = [JSON.stringify(message), this.isOpen];
    const checked = this.#world.pause(this.#world.pick(this.#world.checkingMs));
    const fate = this.#underWay.get(id) ?? checked.then(() => this.#append(id, message, wasOpen));
    this.#underWay.set(id, fate);
    return fate;
  }

  #append(id, message, wasOpen) {
    this.#underWay.delete(id);
    const earlier = this.entries.find((entry) => entry.id === id);
    if (earlier) return earlier;
    if (!wasOpen) return { problem: "closed" };
    const { kind, voter, tracker, replaces } = message;
    if (this.removed.has(voter)) return { problem: "unknown-credential" };
    const last = this.lastOf(voter);
    if (kind === "ballot") {
      if (last && this.manifest.codeService) return { problem: "already-sent" };
      if (replaces !== (last?.tracker ?? null)) return { problem: "superseded" };
      if (this.ballotsOf(voter).length === MAX_CASTS) return { problem: "too-many-votes" };
      if (this.ballotsOf(voter).some((ballot) => ballot.tracker === tracker)) return { problem: "refused" };
    }
    this.entries.push({ ...message, id, position: this.entries.length + 1 });
    return this.entries.at(-1);
  }
}

/** What the protocol worker does for one load of the page. */
function sessionFor(tab) {
  const { world } = tab;
  const { box } = world;
  let voter, sealed, stop, stopped, isDead;
  function restart() {
    voter = sealed = undefined;
    stop?.({ problem: "stopped" });
    stopped = new Promise((resolve) => (stop = resolve));
  }
  restart();

  const needsTicket = box.manifest.codeService && box.manifest.format > 1;
  const ask = (answer) => world.request(answer);
  const board = {
    voter: (credential) =>
      ask(() => {
        if (box.removed.has(credential)) return undefined;
        const { tracker = null, position } = box.lastOf(credential) ?? {};
        return { tracker, position, confirmed: box.confirmationOf(credential), annulled: box.annulledOf(credential) };
      }),
    ballot: (tracker) =>
      ask(() => {
        const { position } = box.entries.find((entry) => entry.tracker === tracker) ?? {};
        return position && { position, annulledAt: box.annulled.has(tracker) ? position + 1 : undefined };
      }),
    entry: (position) => ask(() => ({ receipt: box.entries[position - 1], body: box.entries[position - 1] })),
  };
  const lookUp = async (query) => fetchReport(board, await ask(() => box.status()), query);
  /** A worker's death shows in the calls that are under way, or else in the next. */
  async function attempt(silence, work) {
    const answer = isDead ? { problem: "stopped" } : await race(silence, work);
    if (answer.problem === "stopped") isDead = false;
    return answer;
  }
  const race = (silence, work) =>
    Promise.race([
      stopped,
      work().catch((error) => {
        if (error instanceof Silence) return { problem: silence };
        world.errors.push(error);
        return { problem: "device-failed" };
      }),
    ]);
  function demand(condition, what) {
    if (!condition) throw new Error(`The session was asked to ${what}.`);
  }
  function send(message) {
    tab.sent.push(message);
    tab.everSent.add(message.tracker);
    tab.pressed = { ...message, at: world.now };
    return world.request(() => box.take(message), message);
  }

  return {
    kill: () => (restart(), (isDead = true)),
    get hasKey() {
      return voter !== undefined;
    },
    fetchOverview: () => race("unreachable", () => ask(() => box.status())),
    lookUp: (query) => attempt("unreachable", () => lookUp(query)),
    signIn: ({ typed, query }) =>
      attempt("unreachable", async () => {
        if (typed === "") return { problem: "wrong-length" };
        const [credential, worker] = [typed === CODE ? "voter" : "neighbour", stopped];
        const report = await lookUp(query?.voter === credential ? query : { voter: credential, trackers: [] });
        if ("problem" in report) return report;
        await world.pause(world.pick([0, 500, 5000]));
        if (worker !== stopped) throw new Silence();
        [voter, sealed] = [credential, undefined];
        return { contests: [world.contest], credential, report };
      }),
    choose: () => undefined,
    seal: (choices) =>
      attempt("device-failed", async () => {
        demand(voter, "seal a ballot for nobody");
        const choice = choices.q?.[0];
        if (!sealed || sealed.choice !== choice) {
          sealed = { tracker: `tracker ${world.ballots.size}`, choice, challengeable: !box.manifest.codeService };
          world.ballots.set(sealed.tracker, sealed);
        }
        const { tracker, challengeable } = sealed;
        await world.pause(world.pick([0, 200, 3000]));
        return { tracker, challengeable, work: {}, ticket: needsTicket ? { tracker, secret: "SECRET" } : undefined };
      }),
    challenge: (tracker) =>
      attempt("device-failed", async () => {
        demand(sealed?.tracker === tracker && sealed.challengeable, "open a ballot that was sent");
        sealed = undefined;
        return { link: "link" };
      }),
    cast: (tracker, replaces) =>
      attempt("no-receipt", async () => {
        demand(sealed?.tracker === tracker, "cast a ballot that is not the sealed one");
        const isKept = [...tab.shelf.values()].some((ticket) => ticket.tracker === tracker);
        demand(isKept || !needsTicket, "send a ballot whose ticket would be lost with the tab");
        sealed.challengeable = false;
        tab.presses++;
        return send({ kind: "ballot", voter, tracker, replaces });
      }),
    fetchCodes: (ticket) =>
      attempt("codes-unreachable", async () => {
        const own = voter;
        demand(box.ballotsOf(own).length > 0, "fetch the codes of no ballot");
        return ask(() => {
          if (box.removed.has(own)) return { problem: "unknown-credential" };
          if (box.confirmationOf(own)) return { codes: undefined };
          if (needsTicket && ticket?.tracker !== box.lastOf(own).tracker) return { problem: "no-ticket" };
          return needsTicket && !box.isOpen ? { problem: "closed" } : { codes: [["code"]] };
        });
      }),
    confirm: (typed) =>
      attempt("no-receipt", async () => {
        const own = voter;
        const [ballot] = box.ballotsOf(own);
        demand(ballot, "confirm no ballot");
        tab.presses++;
        const earlier = await ask(() => box.confirmationOf(own));
        if (box.removed.has(own)) return { problem: "unknown-credential" };
        if (typed !== CONFIRMATION_CODE) return { problem: "bad-confirmation-code" };
        const receipt = earlier ?? (await send({ kind: "confirmation", voter: own, tracker: ballot.tracker }));
        if ("problem" in receipt) return receipt;
        return ask(() =>
          world.missing ? { receipt, missing: world.missing } : { receipt, finalisationCode: "12345678" },
        );
      }),
    end: () => (voter = sealed = undefined),
  };
}

class Tab {
  /** What the browser keeps through a reload, as text. */
  kept = undefined;
  /** The messages that this visit has sent. */
  sent = [];
  /** The trackers of all visits. */
  everSent = new Set();
  /** How often Cast or Confirm was pressed. A confirmation is sent only after a look-up, which may be slow or lost. */
  presses = 0;

  /** `shelf` is the browser's local storage. */
  constructor(world, shelf) {
    [this.world, this.shelf] = [world, shelf];
  }

  open() {
    [this.kept, this.sent, this.code] = [undefined, [], CODE];
    this.reload();
  }

  reload() {
    const { world } = this;
    const history = {
      code: this.code,
      saved: this.kept && JSON.parse(this.kept),
      push: () => undefined,
      keep: (saved) => ([this.kept, this.code] = [JSON.stringify(saved), ""]),
    };
    const shelf = {
      put: (key, value) => this.shelf.set(key, value),
      get: (key) => this.shelf.get(key),
      clear: (prefix) => this.shelf.forEach((_, key) => key.startsWith(prefix) && this.shelf.delete(key)),
    };
    const booth = new Booth((this.session = sessionFor(this)), history, shelf, {
      after: (ms, callback) => void world.pause(ms).then(callback),
    });
    // A page that is gone hears nothing more, but what it has sent travels on.
    const dispatch = booth.dispatch.bind(booth);
    booth.dispatch = (event) => {
      if (this.booth !== booth) return;
      const before = booth.state;
      dispatch(event);
      world.observe(this, before, event);
    };
    [this.booth, this.pressed] = [booth, undefined];
    booth.dispatch({ type: "load" });
  }

  signIn(code = CODE) {
    this.booth.code.value = code;
    this.booth.dispatch({ type: "sign-in" });
  }

  signInAsNeighbour() {
    this.signIn(NEIGHBOURS_CODE);
  }

  confirm(code = CONFIRMATION_CODE) {
    this.booth.confirmationCode.value = code;
    this.booth.dispatch({ type: "confirm" });
  }
}

const DELAYS_MS = { quick: [20, 20, 100], slow: [20, 900, 4000, 12_000], stalled: [30_000, 200_000] };

export class World {
  now = 0;
  errors = [];
  contest = CONTEST;
  ballots = new Map();
  /** Messages that are on their way to the box, or being checked there. */
  travelling = new Set();
  /** What becomes of a message and its reply, and of a question and its answer. */
  network = { message: "quick", reply: "quick", question: "quick" };
  /** Why the code service gives no half of a finalisation code, if it gives none. */
  missing = undefined;
  /** When the office last annulled or cancelled anything. */
  lastDeedAt = -1;
  /** How long the box may take over a message. */
  checkingMs = [0, 300, 300, 9000, 60_000];
  #timers = [];
  #seed;

  /** `observe` is called after each event in a tab, with the state before it. */
  constructor({ hasCodes = false, opens = 0, format = 2, isOneBrowser = true, seed = 1, observe = () => undefined }) {
    this.#seed = seed;
    this.box = new Box(this, { hasCodes, opens, format });
    const shelf = new Map();
    this.tabs = [new Tab(this, shelf), new Tab(this, isOneBrowser ? shelf : new Map())];
    this.observe = (...event) => {
      try {
        observe(...event);
      } catch (error) {
        this.errors.push(error);
      }
    };
  }

  /** Lehmer's generator. */
  pick(items) {
    this.#seed = (this.#seed * 48_271) % 2_147_483_647;
    return items[Math.floor(this.#seed / 64) % items.length];
  }

  pause(ms) {
    return new Promise((callback) => this.#timers.push({ at: this.now + ms, callback }));
  }

  async #travel(way) {
    const fate = way === "flaky" ? this.pick(["quick", "quick", "slow", "lost"]) : way;
    await this.pause(this.pick(DELAYS_MS[fate] ?? DELAYS_MS.slow.slice(0, 3)));
    if (fate === "lost") throw new Silence();
  }

  /** A "late" message is given up by its sender, and arrives all the same. */
  async request(answer, message) {
    const { message: out, reply, question } = this.network;
    const parcel = { ...message };
    if (message) this.travelling.add(parcel);
    const arrival = this.#travel(message ? out.replace("late", "stalled") : question)
      .then(answer)
      .finally(() => this.travelling.delete(parcel));
    if (message && out === "late") await this.#travel("lost");
    const answered = await arrival;
    await this.#travel(message ? reply : question);
    return answered;
  }

  /** Lets `ms` pass, and throws the first thing that went wrong in them. */
  async run(ms) {
    const end = this.now + ms;
    for (;;) {
      await new Promise(setImmediate);
      if (this.errors.length > 0) throw this.errors[0];
      const next = Math.min(...this.#timers.map(({ at }) => at));
      if (next > end) break;
      this.now = next;
      this.#timers
        .splice(
          this.#timers.findIndex(({ at }) => at === next),
          1,
        )[0]
        .callback();
    }
    this.now = end;
  }
}
