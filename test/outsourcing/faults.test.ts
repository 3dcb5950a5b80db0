/** Whatever a server does, the caller gets the right powers and hears of the fault. */
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { customGroup, groups, range } from "@ostrakon/crypto-lib";
import { fakeServers } from "../support/fake-servers.js";
import { jobsIn, localEngine } from "../support/jobs.js";
import { referencePower } from "../support/reference.js";

const fakes = await fakeServers(4);
const [honest, faulty] = fakes.all;
afterEach(() => fakes.reset());
afterAll(() => fakes.stop());

const group = groups.electionguard3072;
const thousand = await jobsIn(group, 1000, { common: "base" });
const first = (count) => ({ jobs: thousand.jobs.slice(0, count), powers: thousand.powers.slice(0, count) });
/** Sixty jobs fit one request, and three hundred take several. */
const [sixty, many] = [first(60), first(300)];
const few = await jobsIn(group, 8);

/** Changes one answer of the first request. */
const once =
  (change) =>
  ({ answers, p, number }) => {
    if (number === 1) answers[answers.length >> 1] = change(answers[answers.length >> 1], p);
  };
const timesG = (answer, p) => (answer * group.g) % p;
const responding =
  (respond) =>
  ({ response }) => (respond(response), true);
const refusing = (status, headers) => responding((response) => response.writeHead(status, headers).end());

const PROBLEM = { "content-type": "application/problem+json" };

function endless(response) {
  const more = () => void (response.destroyed || response.write("f".repeat(65536), more));
  more();
}

test.for([
  ["lies in one answer of 1,000", once(timesG), "wrong-answer", thousand],
  ["negates an answer", once((answer, p) => p - answer), "wrong-answer"],
  ["returns a square that is no member", once((answer, p) => (4n * answer) % p), "wrong-answer"],
  ["swaps two answers, which keeps their product", ({ answers }) => void answers.reverse(), "wrong-answer"],
  ["returns zero", once(() => 0n), "malformed"],
  ["returns an unreduced answer", once((answer, p) => answer + p), "malformed"],
  ["answers too few", ({ answers }) => void answers.pop(), "malformed"],
  ["sends garbage", responding((response) => response.end("<html>")), "malformed"],
  ["sends other JSON", responding((response) => response.end("null")), "malformed"],
  ["sends an endless body", responding(endless), "malformed"],
  ["stalls", responding(() => undefined), "timeout"],
  ["stalls within its answer", responding((response) => response.write("{")), "timeout"],
  ["dies", responding((response) => response.destroy()), "unreachable", many],
  ["fails", refusing(500), "refused"],
  ["refuses with endless reasons", responding((response) => endless(response.writeHead(400, PROBLEM))), "refused"],
  ["wants an hour's wait", refusing(503, { "retry-after": "3600" }), "refused"],
  ["is busy for ever", refusing(429, { "retry-after": "0" }), "refused"],
])("a server that %s", async ([, behave, kind, { jobs, powers } = sixty]) => {
  faulty.behave = behave;
  const { engine, reports } = await fakes.engine(2, { timeoutMs: kind === "timeout" ? 1000 : 60_000 });
  const progress = [];
  expect(await engine.exp(group, jobs, { onProgress: (done) => progress.push(done) })).toEqual(powers);
  expect(reports).toMatchObject([{ faults: [{ server: faulty.url, kind }] }]);
  expect([progress, progress.at(-1)]).toEqual([progress.toSorted((a, b) => a - b), jobs.length]);
});

test.for(["exponent", "base", "both", "none"])(
  "the batch check names the liar when the secret is %s",
  async (secret) => {
    honest.behave = ({ answers, p }) => void (answers[3] = timesG(answers[3], p));
    const { engine, reports } = await fakes.engine(4);
    for (const common of [undefined, "base", "exponent"]) {
      const { jobs, powers } = await jobsIn(group, 8, { common });
      expect(await engine.exp(group, jobs, { secret })).toEqual(powers);
      expect(reports.at(-1)).toMatchObject({ outsourced: 0, faults: [{ server: honest.url, kind: "wrong-answer" }] });
    }
  },
);

test.for(["exponent", "base", "both"])(
  "decoys catch a server that lies throughout when the secret is %s",
  async (secret) => {
    faulty.behave = ({ answers, p }) => answers.forEach((answer, i) => (answers[i] = timesG(answer, p)));
    const { engine, reports } = await fakes.engine(4, { check: "decoys" });
    expect(await engine.exp(group, few.jobs, { secret })).toEqual(few.powers);
    expect(reports[0].faults).toMatchObject([{ server: faulty.url, kind: "wrong-answer" }]);
  },
);

test("a negated answer never changes a result, whatever the weights", async () => {
  faulty.behave = ({ answers, p }) => void (answers[0] = p - answers[0]);
  const { engine } = await fakes.engine(2);
  for (let i = 0; i < 16; i++) expect(await engine.exp(group, few.jobs)).toEqual(few.powers);
});

test("in a group with a small cofactor, an error of order 3 never gets through", async () => {
  const { q } = group;
  // A prime of 2048 bits, which `customGroup` confirms.
  const p = 6n * q * (2n ** 1789n + 384n) + 1n;
  const root = range(40).reduce(
    (found, i) => (found === 1n ? referencePower(BigInt(i + 2), (p - 1n) / 3n, p) : found),
    1n,
  );
  const custom = await customGroup(localEngine, { p, q, g: referencePower(2n, (p - 1n) / q, p) });
  const { jobs, powers } = await jobsIn(custom, 2);
  const { engine, reports } = await fakes.engine(2);
  expect([await engine.exp(custom, jobs), reports[0].outsourced]).toEqual([powers, 2]);
  faulty.behave = ({ answers }) => void (answers[0] = (answers[0] * root) % p);
  for (let i = 0; i < 24; i++) expect(await engine.exp(custom, jobs)).toEqual(powers);
});

test("a redirect is not followed", async () => {
  faulty.behave = refusing(307, { location: `${honest.url}/api/modexp` });
  const { engine, reports } = await fakes.engine(2);
  expect(await engine.exp(group, few.jobs)).toEqual(few.powers);
  expect([honest.requests.length, reports[0].faults[0].server]).toEqual([1, faulty.url]);
});

test("Retry-After is waited for, and the retry splits afresh", async () => {
  faulty.behave = (turn) => turn.number === 1 && refusing(503, { "retry-after": "1" })(turn);
  const { engine, reports } = await fakes.engine(2);
  expect(await engine.exp(group, few.jobs)).toEqual(few.powers);
  expect(reports).toMatchObject([{ outsourced: 8, faults: [] }]);
  expect(faulty.requests[1].at - faulty.requests[0].at).toBeGreaterThanOrEqual(990);
  const shares = [honest, faulty].flatMap(({ requests }) =>
    requests.flatMap(({ jobs }) => jobs.map(({ exponent }) => exponent)),
  );
  expect(new Set(shares).size).toBe(4 * 8);
});

test("a batch is cut down to what a server takes", async () => {
  faulty.behave = (turn) => turn.jobs.length > 70 && refusing(413)(turn);
  const { engine, reports } = await fakes.engine(2);
  expect(await engine.exp(group, many.jobs)).toEqual(many.powers);
  expect(reports).toMatchObject([{ outsourced: 300, faults: [] }]);
  expect(faulty.requests.some(({ jobs }) => jobs.length > 70)).toBe(true);
});

test("a server gains no time by asking for small requests and dawdling over each", async () => {
  faulty.behave = (turn) => (turn.jobs.length > 1 ? refusing(413)(turn) : sleep(700));
  const { engine, reports } = await fakes.engine(2, { timeoutMs: 1000 });
  expect(await engine.exp(group, few.jobs)).toEqual(few.powers);
  expect(reports[0].outsourced).toBeLessThan(8);
  expect(reports[0].faults).toMatchObject([{ kind: "timeout" }]);
});

test.for(["cancelled", "closed"])("a call that is %s rejects, and hangs up on the servers", async (how) => {
  let hungUp = false;
  const cancelling = new AbortController();
  const { engine, reports } = await fakes.engine(2);
  faulty.behave = responding((response) => {
    response.on("close", () => (hungUp = true));
    void (how === "closed" ? engine.close() : cancelling.abort(new Error("cancelled")));
  });
  await expect(engine.exp(group, few.jobs, { signal: cancelling.signal })).rejects.toThrow(how);
  await expect.poll(() => hungUp).toBe(true);
  expect(reports).toEqual([]);
});

test("a caller who does not listen is warned on the console, with no operand", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => undefined);
  faulty.behave = once(timesG);
  await (await fakes.engine(2, { onReport: undefined })).engine.exp(group, few.jobs);
  expect(warn.mock.calls).toEqual([[`ostrakon: ${faulty.url}: It gave a wrong answer.`]]);
  warn.mockRestore();
});
