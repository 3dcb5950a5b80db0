import { expect } from "vitest";
import { range } from "@ostrakon/crypto-lib";
import { attend, guardianStep, newIdentity, readGuardianCard } from "@ostrakon/guardian";
import { OfficeSigner } from "@ostrakon/office";
import { Auditor, credentialOf, fingerprintOf, guardianLink, hashOfReceipt, newSigningKey } from "@ostrakon/protocol";
import { newVotingCode, prepareBallot, setUp, signMessage, verifyRecord } from "@ostrakon/protocol";
import { SentBallot } from "@ostrakon/transport";
import { BoxClient } from "@ostrakon/transport/http";
import { remembering } from "./remembering.js";

/** The officer of a new election, who does by hand what a test says. Only `times` limit the voting. */
export async function playOfficer({ context, box, url, operatorToken, codeService }, given, times = {}) {
  const { random } = context;
  const engine = remembering(context.engine);
  const draft = { ...given, opens: new Date(0).toISOString(), closes: "2999-01-01T00:00:00.000Z", ...times };
  const office = await OfficeSigner.found(box, draft, { random, operatorToken, codeService, trial: true });
  const { manifest } = office;
  const audit = () => new Auditor(engine, box.board(manifest.id)).catchUp();

  async function enrol(count, group = "all") {
    const listed = range(count).map(() => ({ code: newVotingCode(random), weight: 1, group }));
    const voters = await office.withSheets(context, listed);
    await office.enrol((await audit()).state.election, voters);
    return voters;
  }

  /** Enrols a voter for each of `votes`, opens the election if need be, and casts them. */
  async function vote(votes, group = "all") {
    const voters = await enrol(votes.length, group);
    const { election, phase } = (await audit()).state;
    if (phase === "setup") await office.publish("open", { fingerprint: fingerprintOf(election) });
    for (const [i, { code, issued }] of voters.entries()) {
      const key = credentialOf(manifest.id, code);
      const prepared = await prepareBallot(context, election, { key, group });
      await box.send(manifest, await prepared.seal(votes[i], null));
      if (!issued) continue;
      const sent = new SentBallot({ box, service: codeService.client }, election, key);
      await sent.codes();
      await sent.confirm(issued.sheet.confirmationCode);
    }
  }

  return {
    office,
    manifest,
    link: guardianLink(url, manifest.id, Buffer.from(setUp(manifest).HB).toString("hex")),
    audit,
    vote,
    appoint: (cards) => office.appoint(cards.map((card) => readGuardianCard(card, manifest.id))),
    /** Gives the closed board's hash. */
    close: async () => hashOfReceipt(await office.publish("close", {})),
    beginRound: (quorum) => office.beginRound(quorum),
    verdict: () => verifyRecord(engine, box.board(manifest.id)),
  };
}

/** A guardian who attends in this process, keeps its notes in memory, and agrees to any closed board. */
export function guardianInMemory({ context, url }, invitation, name) {
  const guardian = {
    identity: newIdentity(context.random, invitation, name),
    notes: undefined,
    reviews: [],
    tasks: [],
  };
  guardian.attend = ({ fetcher = fetch, ...changes } = {}) =>
    attend({
      context,
      box: new BoxClient(url, fetcher),
      identity: guardian.identity,
      notebook: { read: async () => guardian.notes, write: async (text) => void (guardian.notes = text) },
      wait: false,
      approve: async (review) => guardian.reviews.push(review) > 0,
      onReport: () => undefined,
      onNews: () => undefined,
      onTask: (task) => guardian.tasks.push(task),
      ...changes,
    });
  return guardian;
}

/** A `fetch` that shows `lines` in the place of the real board, and a status that counts `entries`. */
export const showing =
  (lines, entries = lines.length) =>
  async (url, init) => {
    const from = /\/board\?from=(\d+)/.exec(url)?.[1];
    if (from) {
      const text = lines.slice(Number(from)).map((line) => `${line}\n`);
      return new Response(text.join(""), { headers: { "content-type": "application/jsonl" } });
    }
    const answer = await fetch(url, init);
    return init.method === "POST" ? answer : Response.json({ ...(await answer.json()), entries });
  };

/** An election whose guardians the test moves one step at a time. Each step starts from stored JSON and a fresh audit. */
export async function foundElection(stage, draft) {
  const { context, box } = stage;
  const { random } = context;
  const { count } = draft.guardians;
  const { office, manifest, audit, vote, close, verdict } = await playOfficer(stage, draft);
  const secrets = Object.fromEntries(range(count).map((i) => [i + 1, { key: newSigningKey(random) }]));
  await office.appoint(Object.values(secrets).map(({ key }, i) => ({ key: key.public, name: `Volunteer ${i + 1}` })));

  async function step(guardian, cheat) {
    const board = await audit();
    const next = await guardianStep(context, board, secrets[guardian]);
    secrets[guardian] = JSON.parse(JSON.stringify(next.secrets));
    const [{ kind, body }] = next.messages;
    await cheat?.(body, board);
    return box.send(manifest, signMessage(board.state.setup, secrets[guardian].key, kind, body));
  }

  async function turns(guardians, times) {
    for (const guardian of range(times).flatMap(() => guardians))
      expect(await step(guardian)).toMatchObject({ accepted: true });
  }

  async function voteAndClose(votes = [{ board: ["bo"] }]) {
    const everyone = range(count).map((i) => i + 1);
    await turns(everyone, 3);
    await vote(votes);
    await close();
    await turns(everyone, 1);
  }

  return { office, secrets, audit, step, turns, voteAndClose, verdict };
}
