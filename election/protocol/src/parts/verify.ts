import * as z from "zod/mini";
import { encodeAll, encryptsOneOf, inverses, knowsLog, product, range, regroup } from "@ostrakon/crypto-lib";
import type { Engine, Statement } from "@ostrakon/crypto-lib";
import type { Election, Element } from "../election.js";
import { exactly, manyOf, parse } from "../encoding/shapes.js";
import { demand } from "../refusal.js";
import type { BallotFrame } from "../schemes/scheme.js";
import { proofShape, readProof, UntrustedElements, type Obligation } from "../values.js";
import { partChallenge, partDigestOf, partLayoutsOf, plainFrameOf, trackerWithParts, type Part } from "./content.js";
import type { PartLayout } from "./layout.js";

const partShape = z.strictObject({
  ciphertexts: manyOf(manyOf(z.string(), "elements"), "ciphertexts"),
  proofs: manyOf(proofShape, "proofs"),
});

function demandFit({ contest, widths, constraints }: PartLayout, { ciphertexts, proofs }: Part): void {
  const fits =
    ciphertexts.length === widths.length &&
    ciphertexts.every(({ length }, j) => length === 1 + widths[j]) &&
    proofs.length === Math.max(1, constraints.length);
  demand(fits, "malformed", `The ballot does not have the ciphertexts and proofs of "${contest.id}".`);
}

/** For each of the part's proofs, the statements of which it shows one. */
function statementsOf(
  { group, keys: [K] }: Election,
  { constraints }: PartLayout,
  ciphertexts: readonly (readonly Element[])[],
): Statement<Element>[][] {
  if (constraints.length === 0) return [[knowsLog(group.g, ciphertexts[0][0])]];
  const subtracts = constraints.some(({ terms }) => terms.some(([, coefficient]) => coefficient < 0));
  const [alphas, betas] = [0, 1].map((half) => {
    const own = ciphertexts.map((ciphertext) => ciphertext[half]);
    const inverted = subtracts ? inverses(group, own) : [];
    return constraints.map(({ terms }) =>
      product(
        group,
        terms.flatMap(([cell, times]) => range(Math.abs(times)).map(() => (times < 0 ? inverted : own)[cell])),
      ),
    );
  });
  return constraints.map(({ values }, i) =>
    values.flatMap((value) => encryptsOneOf(group, K, alphas[i], betas[i], value, value)),
  );
}

/** The ballot's tracker. Whether a row holds a valid vote, or valid names, shows only when it is decrypted. */
export async function verifyWithParts(
  engine: Engine,
  frame: BallotFrame,
  json: unknown,
  verifyPlain: (frame: BallotFrame, content: unknown) => Promise<string>,
): Promise<string> {
  const { election } = frame;
  const { group } = election;
  const layouts = partLayoutsOf(frame);
  const shape = z.strictObject({ plain: z.unknown(), parts: exactly(layouts.length, partShape, "parts") });
  const { plain, parts } = parse(shape, json, "The ballot");
  const plainTracker = await verifyPlain(plainFrameOf(frame), plain);

  const intake = new UntrustedElements(group, "The ballot");
  const obligations: Obligation[] = [];
  const digests = layouts.map((layout, i) => {
    const { ciphertexts, proofs } = parts[i];
    demandFit(layout, parts[i]);
    const elements = regroup(intake.elements(ciphertexts.flat()), ciphertexts);
    const digest = partDigestOf(frame, layout, ciphertexts);
    statementsOf(election, layout, elements).forEach((statements, j) =>
      obligations.push({
        claim: { group, statements, challenge: (own) => partChallenge(frame, digest, j, encodeAll(group, own)) },
        proof: readProof(group, proofs[j]),
        what: `that "${layout.contest.id}" ${layout.constraints.at(j)?.what ?? "was encrypted by its voter"}`,
      }),
    );
    return digest;
  });
  await intake.verify(engine, obligations);
  return trackerWithParts(plainTracker, digests);
}
