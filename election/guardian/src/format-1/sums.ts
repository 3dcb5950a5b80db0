/** A guardian's three messages in a round that decrypts sums. Equation numbers are ElectionGuard's. */
import { chunks, mod, respond } from "@ostrakon/crypto-lib";
import { digestOf } from "@ostrakon/protocol/encoding";
import { combinePartials, partialHash, type PartialDecryption } from "@ostrakon/protocol/format-1";
import { lagrange, readScalar, UntrustedElements, writeScalar } from "@ostrakon/protocol/threshold";
import type { SumsRequest } from "./round-requests.js";
import { check } from "../messages.js";
import type { RoundNotes } from "./round-notes.js";
import { readMembers, type KeyedTurn } from "../holder/turn.js";

/** Gives the message's body, and the notes that must be stored before it leaves the holder. `z` is the guardian's share. */
export async function decryptSums(
  turn: KeyedTurn,
  request: SumsRequest,
  z: bigint,
  stored: RoundNotes | undefined,
): Promise<{ body: object; round: RoundNotes }> {
  const { context, setup: election, guardian, onProgress } = turn;
  const { group } = election;
  const { kind, round: id, quorum, commitments } = request;
  const { element } = new UntrustedElements(group, "The request");
  const alphas = await readMembers(
    turn,
    request.sums.map(({ alpha }) => alpha),
  );
  const sums = request.sums.map(({ label, beta }, t) => ({ label, alpha: alphas[t], beta: element(beta) }));
  const hashesOf = (sender: number, partials: readonly PartialDecryption[]): string[] =>
    sums.map((sum, t) => partialHash(election, quorum, sender, sum, partials[t]));
  const hasCommittedTo = (sender: number, partials: readonly PartialDecryption[]): boolean =>
    digestOf(hashesOf(sender, partials)) === digestOf(commitments[quorum.indexOf(sender)]);

  check(kind === "commitment" || stored?.id === id, "nonces-lost");
  const drawNonce = (): string => writeScalar(group, context.random.below(group.q));
  const own = stored?.id === id ? stored : { id, nonces: sums.map(drawNonce) };
  const u = own.nonces.map((nonce) => readScalar(group, nonce));
  // Equations 84 and 87.
  const jobs = alphas.flatMap((alpha, t) => [
    { base: alpha, exponent: z },
    { base: group.g, exponent: u[t] },
    { base: alpha, exponent: u[t] },
  ]);
  const powers = await context.engine.exp(group, jobs, { outsource: "never", onProgress });
  const partials = chunks(powers, 3).map(([M, a, b]) => ({ M, a, b }));
  if (kind === "commitment") return { body: { round: id, items: hashesOf(guardian, partials) }, round: own };

  // The quorum's commitments fix the challenge. A box that showed two sets of them for one nonce would get two
  // responses, and could work out the guardian's share from those.
  const basis = digestOf(commitments);
  check((own.commitments ?? basis) === basis, "commitments-changed");
  // The same key may have committed on another device. With this device's nonces it would then be named as a cheat.
  check(hasCommittedTo(guardian, partials), "nonces-lost");
  const round = { ...own, commitments: basis };
  if (kind === "reveal") {
    const items = partials.map(({ M, a, b }) => ({ M: group.encode(M), a: group.encode(a), b: group.encode(b) }));
    return { body: { round: id, basis, items }, round };
  }

  const revealed = new Map(
    quorum.map((sender, i) => [
      sender,
      request.partials[i].map(({ M, a, b }) => ({ M: element(M), a: element(a), b: element(b) })),
    ]),
  );
  // The challenge is computed from what was revealed, so the commitments fix it only if that fits them.
  for (const [sender, theirs] of revealed) check(hasCommittedTo(sender, theirs), "commitments-changed");
  // Equations 91 and 92.
  const weight = lagrange(group.q, quorum, guardian);
  const items = (await combinePartials(context.engine, election, sums, revealed)).map(({ challenge }, t) =>
    writeScalar(group, respond(group.q, u[t], mod(challenge * weight, group.q), z)),
  );
  return { body: { round: id, basis, items }, round };
}
