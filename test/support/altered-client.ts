/** A client that puts whatever it likes into a ballot, and proves it as well as it can with the general prover. */
import { encrypt, knowsLog, prove } from "@ostrakon/crypto-lib";
import { credentialOf, newSigningKey, signMessage } from "@ostrakon/protocol";
import { digestOf } from "@ostrakon/protocol/encoding";
import { ballotFrameOf, returnSecretOf } from "@ostrakon/protocol/return-codes";
import { voteKey, writeCiphertext } from "../../election/protocol/dist/schemes/mixed/content.js";
import { rowChallenge, trackerOf } from "../../election/protocol/dist/schemes/mixed/row.js";
import { annexChallenge, witnessBitsOf } from "../../election/protocol/dist/schemes/return-codes/annex.js";
import { slotKeysOf } from "../../election/protocol/dist/schemes/return-codes/content.js";
import { annexStatementOf } from "../../election/protocol/dist/schemes/return-codes/verify-annex.js";
import { writeProof } from "../../election/protocol/dist/values.js";
import { alteredBallot1 } from "./altered-client-1.js";

async function proveRow(context, frame, contest, plaintexts) {
  const key = voteKey(frame.election);
  const { group } = key;
  const { ciphertext, nonce } = await encrypt(context, key, plaintexts, { short: true });
  const vote = writeCiphertext(group, ciphertext);
  const challenge = ([commitment]) => rowChallenge(frame, contest, vote, commitment);
  const claim = { group, statements: [knowsLog(group.g, ciphertext.alpha)], witnessBits: [256], challenge };
  return { ciphertext, nonce, row: { vote, proof: writeProof(group, await prove(context, claim, [nonce])) } };
}

async function proveAnnex(context, frame, proved, slots, k) {
  const { group } = frame.election;
  const toK = (bases) =>
    context.engine.exp(
      group,
      bases.map((base) => ({ base, exponent: k })),
      { bits: 256 },
    );
  const slotKey = { group, parts: slotKeysOf(frame) };
  const { ciphertext: codes, nonce: s } = await encrypt(context, slotKey, await toK(slots), { short: true });
  const [returnKey] = await toK([group.g]);
  const votes = proved.map(({ ciphertext }) => ciphertext);
  const powers = await Promise.all(votes.map(({ alpha, betas }) => toK([alpha, ...betas])));
  const raised = powers.map(([alpha, ...betas]) => ({ alpha, betas }));
  const write = (ciphertext) => writeCiphertext(group, ciphertext);
  const written = { codes: write(codes), raised: raised.map(write), returnKey: group.encode(returnKey) };
  const claim = {
    group,
    statements: [annexStatementOf(frame, { votes, codes, raised, returnKey })],
    witnessBits: witnessBitsOf(frame.election, votes.length),
    challenge: (commitments) => annexChallenge(frame, votes.map(write), written, commitments),
  };
  const witnesses = [k, s, ...proved.flatMap(({ nonce }) => [nonce, nonce * k])];
  return { ...written, proof: writeProof(group, await prove(context, claim, witnesses)) };
}

/**
 * `rows` has a list of plaintexts for each of the voter's contests. `slots` are what it raises to `k` for the code service.
 * Without them, the ballot is a `mixed` one. Gives the signed message, and the ticket for its codes.
 */
export async function alteredRows(context, election, voter, rows, slots, k) {
  const key = credentialOf(election.manifest.id, voter.code);
  const { public: salt, secret } = newSigningKey(context.random);
  const frame = ballotFrameOf(election, voter.group, key.public, salt);
  const proved = await Promise.all(rows.map((own, i) => proveRow(context, frame, frame.contests[i], own)));
  const annex = slots && (await proveAnnex(context, frame, proved, slots, k ?? returnSecretOf(key)));
  const content = { rows: proved.map(({ row }) => row), ...(annex && { annex: digestOf(annex) }) };
  const votes = content.rows.map(({ vote }) => vote);
  const tracker = trackerOf(frame, votes, content.annex);
  const message = signMessage(election, key, "ballot", {
    credential: key.public,
    salt,
    replaces: null,
    tracker,
    content,
  });
  return { message, ticket: annex && { tracker, secret, annex } };
}

/** The message alone. In format 1, `plaintexts` is one list for the whole ballot. */
export const alteredBallot = async (context, election, voter, plaintexts, slots) =>
  election.manifest.format === 1
    ? alteredBallot1(context, election, voter, plaintexts, slots)
    : (await alteredRows(context, election, voter, plaintexts, slots)).message;
