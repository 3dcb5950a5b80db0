/** The voter's side of a ballot with parts: first all powers, which need no choice, and then only products and hashes. */
import {
  draftRange,
  encodeAll,
  finishRange,
  inBulk,
  mod,
  range,
  rangeJobs,
  regroup,
  respond,
} from "@ostrakon/crypto-lib";
import type { Context, Engine, Job } from "@ostrakon/crypto-lib";
import type { Random } from "@ostrakon/prng";
import { isPlain } from "../contests/contest-kinds.js";
import type { Election, Element } from "../election.js";
import type { BallotFrame, Marks, Preparation, PrepareOptions } from "../schemes/scheme.js";
import { writeProof, type ProofJson } from "../values.js";
import { noncesOf, partChallenge, partDigestOf, partLayoutsOf, plainFrameOf, trackerWithParts } from "./content.js";
import type { ContentWithParts } from "./content.js";
import { embedMarks, type PartLayout } from "./layout.js";

/** A proof whose nonces are drawn. `finish` takes its jobs' powers, encoded. */
interface ProofDraft {
  readonly jobs: readonly Job<Element>[];
  finish(powers: readonly string[], cells: readonly number[], digest: Uint8Array): ProofJson;
}

const splitMarks = ({ contests }: BallotFrame, marks: Marks): { plain: Marks; parts: Marks } => ({
  plain: marks.filter((_, i) => isPlain(contests[i])),
  parts: marks.filter((_, i) => !isPlain(contests[i])),
});

/** For each ciphertext, g and each of its keys to its nonce. */
const maskJobs = ({ group, keys }: Election, { widths }: PartLayout, nonces: readonly bigint[]): Job<Element>[][] =>
  widths.map((width, j) => [group.g, ...keys.slice(0, width)].map((base) => ({ base, exponent: nonces[j] })));

/** Takes the powers of `maskJobs`. A cell v is K^v under its mask, as an option is in ElectionGuard. */
function encryptPart(
  { group, keys: [K] }: Election,
  layout: PartLayout,
  masks: readonly (readonly Element[])[],
  cells: readonly number[],
  embedded: readonly Element[],
): string[][] {
  const ciphertexts = masks.map(([alpha, ...own], j) => {
    const betas = [];
    if (j < cells.length) {
      // All that the cell can hold is worked out, so that the time says nothing about what it does.
      const choices = own.splice(0, 1);
      for (const value of range(layout.most[j])) choices.push(group.mul(choices[value], K));
      betas.push(choices[cells[j]]);
    }
    return [alpha, ...betas, ...own.map((mask, i) => group.mul(mask, embedded[i]))];
  });
  return regroup(encodeAll(group, ciphertexts.flat()), ciphertexts);
}

function draftProofs(random: Random, frame: BallotFrame, layout: PartLayout, nonces: readonly bigint[]): ProofDraft[] {
  const { group, keys } = frame.election;
  if (layout.constraints.length === 0) {
    const u = random.below(group.q);
    const finish: ProofDraft["finish"] = (powers, _, digest) => {
      const challenge = partChallenge(frame, digest, 0, powers);
      return writeProof(group, [{ challenge, responses: [respond(group.q, u, challenge, nonces[0])] }]);
    };
    return [{ jobs: [{ base: group.g, exponent: u }], finish }];
  }
  return layout.constraints.map(({ terms, values }, i) => {
    const draft = draftRange(group, random, values);
    const sum = terms.reduce((all, [cell, coefficient]) => all + BigInt(coefficient) * nonces[cell], 0n);
    return {
      jobs: rangeJobs(group, keys[0], draft),
      finish(powers, cells, digest) {
        const value = terms.reduce((all, [cell, coefficient]) => all + coefficient * cells[cell], 0);
        const challenge = (commitments: readonly string[]): bigint => partChallenge(frame, digest, i, commitments);
        return writeProof(group, finishRange(group, draft, powers, { value, nonce: mod(sum, group.q) }, challenge));
      },
    };
  });
}

type OnProgress = NonNullable<PrepareOptions["onProgress"]>;

/** One count of powers, of which the plain contests' come first. */
function progressOverBoth(
  layouts: readonly PartLayout[],
  report?: OnProgress,
): { plain: OnProgress; parts: OnProgress } {
  const later = layouts
    .flatMap(({ widths, constraints }) => [
      ...widths.map((width) => 1 + width),
      ...(constraints.length > 0 ? constraints.map(({ values }) => 2 * values.length) : [1]),
    ])
    .reduce((a, b) => a + b);
  let earlier = 0;
  return {
    plain: (done, total) => report?.(done, (earlier = total) + later),
    parts: (done, total) => report?.(earlier + done, earlier + total),
  };
}

/** `preparePlain` is the scheme's own step. All its bases and these are the same for every voter, so they may be outsourced. */
export async function prepareWithParts(
  context: Context,
  frame: BallotFrame,
  { signal, onProgress }: PrepareOptions,
  preparePlain: (frame: BallotFrame, options: PrepareOptions) => Promise<Preparation>,
): Promise<Preparation> {
  const { election } = frame;
  const { group } = election;
  const layouts = partLayoutsOf(frame);
  const progress = progressOverBoth(layouts, onProgress);
  const plain = await preparePlain(plainFrameOf(frame), { signal, onProgress: progress.plain });
  const { ballotNonce } = plain;
  if (!ballotNonce) throw new Error("This scheme's ballots can have no parts.");
  const nonces = layouts.map((layout) => noncesOf(frame, layout, ballotNonce));
  const drafts = inBulk(context.random, (random) =>
    layouts.map((layout, i) => draftProofs(random, frame, layout, nonces[i])),
  );
  const jobs = layouts.map((layout, i) => [
    ...maskJobs(election, layout, nonces[i]),
    ...drafts[i].map(({ jobs }) => jobs),
  ]);
  const powers = await context.engine.exp(group, jobs.flat(2), {
    signal,
    onProgress: progress.parts,
    outsource: "checked",
  });
  const prepared = regroup(regroup(powers, jobs.flat()), jobs).map((own, i) => {
    const masks = own.splice(0, layouts[i].widths.length);
    return { masks, commitments: regroup(encodeAll(group, own.flat()), own) };
  });

  return {
    ballotNonce,
    async seal(allMarks) {
      const marks = splitMarks(frame, allMarks);
      const sealed = await plain.seal(marks.plain);
      const parts = layouts.map((layout, i) => {
        const { masks, commitments } = prepared[i];
        const cells = layout.valuesOf(marks.parts[i]);
        const ciphertexts = encryptPart(election, layout, masks, cells, embedMarks(group, layout, marks.parts[i]));
        const digest = partDigestOf(frame, layout, ciphertexts);
        return {
          digest,
          ciphertexts,
          proofs: drafts[i].map((draft, j) => draft.finish(commitments[j], cells, digest)),
        };
      });
      const content: ContentWithParts = {
        plain: sealed.content,
        parts: parts.map(({ ciphertexts, proofs }) => ({ ciphertexts, proofs })),
      };
      const digests = parts.map(({ digest }) => digest);
      return { content, tracker: trackerWithParts(sealed.tracker, digests) };
    },
  };
}

export async function encryptAgainWithParts(
  engine: Engine,
  frame: BallotFrame,
  ballotNonce: Uint8Array,
  allMarks: Marks,
  encryptPlain: (frame: BallotFrame, marks: Marks) => Promise<string>,
): Promise<string> {
  const { election } = frame;
  const { group } = election;
  const marks = splitMarks(frame, allMarks);
  const digests: Uint8Array[] = [];
  for (const [i, layout] of partLayoutsOf(frame).entries()) {
    const jobs = maskJobs(election, layout, noncesOf(frame, layout, ballotNonce));
    const masks = regroup(await engine.exp(group, jobs.flat(), { outsource: "never" }), jobs);
    const [cells, embedded] = [layout.valuesOf(marks.parts[i]), embedMarks(group, layout, marks.parts[i])];
    digests.push(partDigestOf(frame, layout, encryptPart(election, layout, masks, cells, embedded)));
  }
  return trackerWithParts(await encryptPlain(plainFrameOf(frame), marks.plain), digests);
}
