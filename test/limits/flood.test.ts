/** One client that keeps sending what is of no use, and the voters beside it. */
import { beforeAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { range } from "@ostrakon/crypto-lib";
import { REFUSAL_DELAY_MS } from "../../server-kit/dist/rate.js";
import { SQLITE } from "../support/databases.js";
import { plainRoll, shuffledDraft, startStageWithCodes } from "../support/election.js";
import { simulate } from "../support/simulation.js";
import { shortenSleeps } from "../support/pauses.js";
import { boxOn, onSuiteFinished, openElection, SMALLEST } from "../support/polling-place.js";
import { closeDatabasesLazily } from "../support/shortcuts.js";

const badlySigned = (message) => ({ ...message, signature: "00".repeat(64) });

/** The rests and delays that the server has asked for. They are cut short, since they only cost the flooder time. */
let sleeps;
beforeEach(() => void (sleeps = shortenSleeps(5)));

beforeAll(closeDatabasesLazily);

const atEnd = onSuiteFinished();
let box, election;
beforeAll(async () => {
  box = await boxOn(await SQLITE.create(), undefined, { trustProxy: 1, atEnd });
  election = await openElection(box, 10);
});
const post = (message, client) => election.post(box, message, client);
const ballot = (voter) => election.ballot(voter);

/** Each test has addresses of its own, against which the box holds nothing yet. */
let flooder, bystander;
let addresses = 0;
const newClient = () => ({ "x-forwarded-for": `192.0.2.${++addresses}` });
beforeEach(() => void ([flooder, bystander] = [newClient(), newClient()]));

/** Repeats `send` on 16 connections, ignoring `Retry-After`. It gives up by itself after 600 answers. */
function flood(send) {
  const answers = [];
  let stopped = false;
  const running = Promise.all(
    range(16).map(async () => {
      while (!stopped && answers.length < 600) {
        const answer = await send();
        answers.push(answer);
        // The server's own delay is cut short, so this one keeps the flood going for the rest of the test.
        if (answer.status === 429) await new Promise((resume) => setTimeout(resume, 200));
      }
    }),
  );
  const stop = () => ((stopped = true), running);
  onTestFinished(stop);
  return {
    stop,
    async first429() {
      await expect.poll(() => answers.length >= 600 || answers.some(({ status }) => status === 429)).toBe(true);
      return answers.find(({ status }) => status === 429);
    },
  };
}

test("a flood of badly signed ballots gets 429s, while the flooder's neighbours vote and hear of conflicts", async () => {
  const voter = election.nextVoter();
  const [first, rival, other] = [await ballot(voter), await ballot(voter), await ballot()];
  const flooding = flood(() => post(badlySigned(first), flooder));
  expect(await flooding.first429()).toMatchObject({
    reason: "client-busy",
    retryAfter: "1",
    detail: expect.stringContaining("signature"),
  });
  expect(sleeps).toContain(REFUSAL_DELAY_MS);
  expect(await post(first, flooder)).toMatchObject({ status: 200 });
  expect(await post(rival, flooder)).toMatchObject({ status: 409, reason: "superseded" });
  expect(await post(badlySigned(other), bystander)).toMatchObject({ status: 403, reason: "bad-signature" });
  expect(await post(other, bystander)).toMatchObject({ status: 200 });

  await flooding.stop();
  const now = performance.now.bind(performance);
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now() + 31_000);
  onTestFinished(() => clock.mockRestore());
  expect(await post(badlySigned(first), flooder)).toMatchObject({ status: 403, reason: "bad-signature" });
});

test.for([
  ["large", 400_000],
  ["too large", 2_200_000],
])("so does a flood of bodies that are %s", async ([, length]) => {
  const message = await ballot();
  const junk = { ...message, body: { ...message.body, padding: "x".repeat(length) } };
  expect(await flood(() => post(junk, flooder)).first429()).toMatchObject({
    detail: expect.stringContaining("Too many requests from this address"),
  });
  expect(await post(message, bystander)).toMatchObject({ status: 200 });
});

test("so does a flood of badly signed statements of the time", async () => {
  const url = `${box.url}/api/elections/${election.manifest.id}/clock`;
  const body = JSON.stringify(badlySigned({ time: new Date().toISOString() }));
  const flooding = flood(async () => (await fetch(url, { method: "POST", body, headers: flooder })).json());
  expect(await flooding.first429()).toMatchObject({ detail: expect.stringContaining("the office's signature") });
  expect(await post(await ballot(), bystander)).toMatchObject({ status: 200 });
});

test("repeats of a ballot that is on the board keep their receipt, and count against their sender", async () => {
  const message = await ballot();
  const { receipt } = await post(message, bystander);
  let repeats = 0;
  // Each round sends far more than a slow machine forgives in that time.
  do {
    for (const answer of await Promise.all(range(16).map(() => post(message, flooder))))
      expect(answer.receipt).toEqual(receipt);
    repeats += 16;
  } while (repeats < 600 && (await post(badlySigned(message), flooder)).status !== 429);
  expect(repeats).toBeLessThan(600);
});

test("uploads that are begun and left take no voter's place, and give way to one that is smaller", async () => {
  const send = (query, body, headers) =>
    fetch(`${box.url}/api/elections/${election.manifest.id}/board?${query}`, { method: "POST", body, headers });
  const rest = (first, body, headers) =>
    send(`piece=last&upload=${first.headers.get("ostrakon-upload")}`, body, headers);
  const text = JSON.stringify(await ballot());
  const honest = await send("piece=first", text.slice(0, 100), bystander);

  const left = [];
  for (const body of [...Array(130).fill(""), ...Array(70).fill(" ".repeat(2 ** 19))])
    left.push(await send("piece=first", body, flooder));
  expect(await post(await ballot(), flooder)).toMatchObject({ status: 200 });
  expect((await rest(honest, text.slice(100), bystander)).status).toBe(200);
  expect(await (await rest(left[0], "", flooder)).json()).toMatchObject({ reason: "pieces-missing" });
});

test("the code service answers a flood in the same way", async () => {
  const stage = await startStageWithCodes("flood");
  onTestFinished(stage.stop);
  const draft = shuffledDraft("return-codes", SMALLEST);
  const simulated = await simulate(stage, draft, plainRoll(1));
  const url = `${stage.codeService.url}/api/elections/${simulated.manifest.id}/codes`;
  const body = JSON.stringify({ entry: "{}", signature: "00".repeat(64) });
  const flooding = flood(async () => (await fetch(url, { method: "POST", body })).json());
  expect(await flooding.first429()).toMatchObject({ reason: "client-busy" });
  await simulated.vote(simulated.voters[0], { q: ["q0"] });
  await flooding.stop();
});
