import { expect } from "vitest";
import { range } from "@ostrakon/crypto-lib";
import { cardOf, createIdentity, createMemoryNotes, fetchInvitation, LocalKeyHolder } from "@ostrakon/guardian";
import { firstNotesOf, openGuardian, parseGuardianCard, prepareRequest, summaryOf } from "@ostrakon/guardian";
import { OfficeSigner } from "@ostrakon/office";
import { Auditor, credentialOf, fingerprintOf, guardianLink, newSigningKey } from "@ostrakon/protocol";
import { cardScopeOf, newVotingCode, prepareBallot, signingBaseOf, signMessage, teamHashOf } from "@ostrakon/protocol";
import { verifyRecord } from "@ostrakon/protocol/verification";
import { attendInTurn } from "@ostrakon/simulation";
import { SentBallot } from "@ostrakon/transport";
import { BoxClient } from "@ostrakon/transport/http";
import { closeAs, createInFormat1 } from "./signer.js";

/** The officer of a new election, who does by hand what a test says. Only `times` limit the voting. A draft with `format: 1` gives an election in that format, and `team` is one that exists. */
export async function playOfficer(
  { context, box, url, operatorToken, codeService },
  given,
  times = {},
  team = undefined,
) {
  const { engine, random } = context;
  const draft = { ...given, opens: new Date(0).toISOString(), closes: "2999-01-01T00:00:00.000Z", ...times };
  const office = await (draft.format === 1 ? createInFormat1 : OfficeSigner.create)(box, draft, {
    random,
    operatorToken,
    codeService,
    trial: true,
    team,
  });
  const { manifest } = office;
  const auditor = new Auditor(engine, box.board(manifest.id));
  const follow = () => auditor.catchUp();
  const audit = () => new Auditor(engine, box.board(manifest.id)).catchUp();

  async function enrol(count, group = "all", weights = []) {
    const listed = range(count).map((i) => ({ code: newVotingCode(random), weight: weights[i] ?? 1, group }));
    const voters = await office.withSheets(context, listed);
    await office.enrol((await follow()).state.election, voters);
    return voters;
  }

  /** Enrols a voter for each of `votes`, opens the election if need be, and casts those that are not null. Gives the voters. */
  async function vote(votes, group = "all", weights = []) {
    const voters = await enrol(votes.length, group, weights);
    const { election, phase } = (await follow()).state;
    if (phase === "setup") await office.publish("open", { fingerprint: fingerprintOf(election) });
    for (const [i, { code, issued }] of voters.entries()) {
      if (!votes[i]) continue;
      const key = credentialOf(manifest.id, code);
      const prepared = await prepareBallot(context, election, { key, group });
      await box.send(manifest, await prepared.seal(votes[i], null));
      if (!issued) continue;
      const sent = new SentBallot({ box, service: codeService.client }, election, key);
      await sent.codes(prepared.ticket());
      await sent.confirm(issued.sheet.confirmationCode);
    }
    return voters;
  }

  return {
    office,
    manifest,
    link: guardianLink(url, office.setup),
    /** The board, read on from the last time. It must not be changed. */
    follow,
    /** The board, read from its beginning. */
    audit,
    enrol,
    vote,
    appoint: (cards) => office.appoint(cards.map((card) => parseGuardianCard(card, cardScopeOf(office.setup)))),
    /** Gives the closed board's hash. */
    close: () => closeAs(office, box).then(() => office.closedBoard),
    beginRound: (quorum) => office.beginRound(quorum),
    verdict: () => verifyRecord(engine, box.board(manifest.id)),
  };
}

/** A guardian who keeps its notes in memory, and agrees to any closed board. Each visit starts from those notes. */
export function guardianInMemory({ context, url, fetch }, identity) {
  const guardian = {
    identity,
    notes: createMemoryNotes(firstNotesOf(context.random, identity)),
    reviews: [],
    tasks: [],
  };
  guardian.attend = async ({ fetcher = fetch, ...changes } = {}) => {
    const auditor = await openGuardian({
      context,
      box: new BoxClient(url, fetcher),
      identity,
      notes: guardian.notes,
      approve: async (review) => guardian.reviews.push(review) > 0,
      onTask: (task) => guardian.tasks.push(task),
      ...changes,
    });
    return auditor.attend();
  };
  return guardian;
}

/** For a visit that stays, and asks the box often. */
export const WAITING = { wait: true, sleep: () => new Promise((resume) => setTimeout(resume, 150)) };

export const joinElection = async ({ context, transport }, officer, name) =>
  createIdentity(context.random, await fetchInvitation(officer.link, transport), name);

/** An officer and guardians in memory, after the key ceremony. Any two of the guardians can count. */
export async function holdCeremony(stage, draft, names, times) {
  const size = { count: names.length, quorum: Math.min(2, names.length) };
  const officer = await playOfficer(stage, { ...draft, guardians: size }, times);
  const guardians = [];
  for (const name of names) guardians.push(guardianInMemory(stage, await joinElection(stage, officer, name)));
  await officer.appoint(guardians.map(({ identity }) => cardOf(identity)));
  await attendInTurn(guardians);
  return { officer, guardians };
}

/** A `fetch` that shows `lines` in the place of the real board, and a status that counts `entries`. */
export const showing =
  ({ fetch }, lines, entries = lines.length) =>
  async (url, init) => {
    const from = /\/board\?from=(\d+)/.exec(url)?.[1];
    if (from) {
      const text = lines.slice(Number(from)).map((line) => `${line}\n`);
      return new Response(text.join(""), { headers: { "content-type": "application/jsonl" } });
    }
    const answer = await fetch(url, init);
    return init.method === "POST" ? answer : Response.json({ ...(await answer.json()), entries });
  };

const throughJson = (value) => JSON.parse(JSON.stringify(value));

/** A key holder for this board's election. `secrets` are its signing `key` and its notes, and change as it stores them. */
export function holderOf(context, { state: { setup } }, secrets) {
  const { key, ...notes } = secrets;
  const profile = { key: key.public, election: setup.manifest.id, teamHash: teamHashOf(setup) };
  return new LocalKeyHolder(context, profile, key, notes, async (latest) =>
    Object.assign(secrets, throughJson(latest)),
  );
}

/** What a holder with these secrets sends next, if it agrees to any closed board. All that it is given passes through JSON. */
export async function guardianStep(context, board, stored) {
  const secrets = { ...stored };
  const holder = holderOf(context, board, secrets);
  const summary = throughJson(summaryOf(board.state, secrets.key.public));
  await holder.approve(summary);
  const request = await prepareRequest(board, secrets.key.public, new Date());
  return request && { messages: await holder.answer(summary, throughJson(request)), secrets };
}

/** An election whose key holders the test moves one step at a time. Each step starts from their stored notes. */
export async function foundElection(stage, draft) {
  const { box, context } = stage;
  const everyone = range(draft.guardians.count).map((i) => i + 1);
  const { office, manifest, follow, audit, vote, close, verdict } = await playOfficer(stage, draft);
  const secrets = Object.fromEntries(everyone.map((i) => [i, { key: newSigningKey(context.random) }]));
  await office.appoint(everyone.map((i) => ({ key: secrets[i].key.public, name: `Volunteer ${i}` })));

  /** `cheat` may change the message's body, which is then signed again. */
  async function step(guardian, cheat) {
    const board = await follow();
    const next = await guardianStep(context, board, secrets[guardian]);
    secrets[guardian] = next.secrets;
    const [message] = next.messages;
    await cheat?.(message.body, board);
    const { key } = next.secrets;
    const base = signingBaseOf(board.state.setup, board.state, message.kind);
    return box.send(manifest, cheat ? signMessage(base, key, message.kind, message.body) : message);
  }

  async function turns(guardians, times) {
    for (const guardian of range(times).flatMap(() => guardians))
      expect(await step(guardian)).toMatchObject({ accepted: true });
  }

  async function voteAndClose(votes = [{ board: ["bo"] }], attesting = everyone, weights = []) {
    await turns(everyone, 3);
    await vote(votes, "all", weights);
    await close();
    await turns(attesting, 1);
  }

  return { office, secrets, follow, audit, step, turns, voteAndClose, verdict };
}
