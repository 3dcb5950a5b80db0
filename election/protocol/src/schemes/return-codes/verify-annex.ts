/** The code service's check that an annex holds the partial return codes of its ballot's rows. */
import * as z from "zod/mini";
import { power, samePlaintext, type Ciphertext, type Engine, type Statement } from "@ostrakon/crypto-lib";
import { digestOf } from "../../encoding/canonical.js";
import { exactly, parse } from "../../encoding/shapes.js";
import { slotCount } from "../../manifest/scheme-settings.js";
import { demand } from "../../refusal.js";
import { proofShape, readProof, UntrustedElements } from "../../values.js";
import { ciphertextShape, readCiphertext, voteKey } from "../mixed/content.js";
import { byPlaintext } from "../mixed/layout.js";
import { layoutsOf, rowKeysOf } from "../mixed/row.js";
import { votesIn } from "../rows.js";
import type { BallotFrame } from "../scheme.js";
import { annexChallenge, byRow, witnessBitsOf, type Annex } from "./annex.js";
import { slotKeysOf } from "./content.js";
import { returnKeyDigest, type SheetKeys } from "./sheet.js";

/** The numbers of the first two witnesses. */
const [K, S] = [0, 1];

interface Elements {
  readonly votes: readonly Ciphertext<bigint>[];
  readonly codes: Ciphertext<bigint>;
  readonly raised: readonly Ciphertext<bigint>[];
  readonly returnKey: bigint;
}

/** For each row: Schnorr, Chaum-Pedersen for `raised`, and plaintext equality between `raised` and the row's slots. */
export function annexStatementOf(frame: BallotFrame, { votes, codes, raised, returnKey }: Elements): Statement<bigint> {
  const { group } = voteKey(frame.election);
  const layouts = layoutsOf(frame);
  const [slotKeys, deltas] = [slotKeysOf(frame), codes.betas].map((items) => byRow(layouts, items));
  const ofRows = layouts.flatMap((layout, i) => {
    const [r, x] = [2 + 2 * i, 3 + 2 * i];
    // One equation for each plaintext. With one over all, a client could move a factor between them: right codes, lost vote.
    const [, , ...equalities] = samePlaintext(
      { group, parts: rowKeysOf(frame.election, layout) },
      raised[i],
      { group, parts: byPlaintext(layout, slotKeys[i]) },
      { alpha: codes.alpha, betas: byPlaintext(layout, deltas[i]) },
    );
    return [
      power(group.g, votes[i].alpha, r),
      power(votes[i].alpha, raised[i].alpha, K),
      ...votes[i].betas.map((beta, j) => power(beta, raised[i].betas[j], K)),
      power(group.g, raised[i].alpha, x),
      ...equalities.map((equation) => ({
        ...equation,
        terms: equation.terms.map(({ base, witness }) => ({ base, witness: [x, S][witness] })),
      })),
    ];
  });
  return [power(group.g, returnKey, K), power(group.g, codes.alpha, S), ...ofRows];
}

function parseAnnex(frame: BallotFrame, json: unknown): Annex {
  const shape = z.strictObject({
    codes: ciphertextShape(slotCount(frame.contests)),
    raised: exactly(frame.contests.length, z.unknown(), "rows"),
    returnKey: z.string(),
    proof: proofShape,
  });
  const annex = parse(shape, json, "The annex");
  const raised = layoutsOf(frame).map(({ plaintexts }, i) =>
    parse(ciphertextShape(plaintexts), annex.raised[i], `The annex's row ${i + 1}`),
  );
  return { ...annex, raised };
}

/** Refuses an annex other than the one whose digest the ballot has. It costs no exponentiation. */
export function demandOwnAnnex(content: unknown, annex: unknown): void {
  const digest = (content as { annex?: unknown } | null | undefined)?.annex;
  demand(digestOf(annex) === digest, "mismatch", "The annex is not this ballot's.");
}

/**
 * Gives the annex's `codes`. `content` must have been verified. The proof ties only the product of each plaintext's slots
 * to the vote, so the caller must still check each slot.
 */
export async function verifyAnnex(
  engine: Engine,
  frame: BallotFrame,
  content: unknown,
  json: unknown,
  sheet: SheetKeys,
): Promise<Ciphertext<bigint>> {
  const { group } = voteKey(frame.election);
  demandOwnAnnex(content, json);
  const annex = parseAnnex(frame, json);
  demand(returnKeyDigest(annex.returnKey) === sheet.returnKey, "mismatch", "The return key is not this voter's.");
  const intake = new UntrustedElements(group, "The annex");
  const read = (texts: readonly string[]): Ciphertext<bigint> => readCiphertext(texts, intake.element);
  const votes = votesIn(content);
  const elements = {
    votes: votes.map(read),
    codes: read(annex.codes),
    raised: annex.raised.map(read),
    returnKey: intake.element(annex.returnKey),
  };
  const claim = {
    group,
    statements: [annexStatementOf(frame, elements)],
    witnessBits: witnessBitsOf(frame.election, votes.length),
    challenge: (commitments: readonly bigint[]) => annexChallenge(frame, votes, annex, commitments),
  };
  const what = "that its partial return codes are those of the vote";
  await intake.verify(engine, [{ claim, proof: readProof(group, annex.proof, "The annex"), what }]);
  return elements.codes;
}
