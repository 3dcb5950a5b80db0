/** Works out what was done to a part of the roll, by looking for the version that the office's signature fits. */
import * as z from "zod/mini";
import { range } from "@ostrakon/crypto-lib";
import { counted } from "@ostrakon/intl";
import type { Entry } from "../board/entry.js";
import type { Setup } from "../election.js";
import { canonicalJson, digestOf } from "../encoding/canonical.js";
import { inspect, whole } from "../encoding/shapes.js";
import { messageHash, type Message } from "../message.js";
import { isSigned } from "../signatures.js";
import type { Finding } from "./finding.js";

/** The search only words a verdict that is settled, so it must not take long. */
const MAX_GUESSES = 500;
const MAX_CHARACTERS = 2 ** 25;
const SMALL_WEIGHTS = 10;

const rollShape = z.looseObject({
  sequence: whole(0),
  added: z.array(z.looseObject({ weight: whole(0), credential: z.looseObject({ key: z.string() }) })),
});
type Added = z.infer<typeof rollShape>["added"];

const ROLL_CHANGED: Finding = {
  reason: "roll-changed",
  message:
    "This part of the roll is not what the office signed: voters were added or removed, or a weight, a group or a voting code was changed.",
};

export const isSignedByOffice = (setup: Setup, { kind, body, signature }: Message): boolean =>
  isSigned(setup.manifest.keys.office, messageHash(setup, kind, digestOf(body)), signature);

/** Lists that differ from `added` in one voter, beginning with the voters who stand out. */
function* guesses(added: Added, before: number, maxWeight: number): Iterable<{ original: Added } & Finding> {
  const frequency = new Map<number, number>();
  for (const { weight } of added) frequency.set(weight, (frequency.get(weight) ?? 0) + 1);
  const rarity = (weight: number): number => -(frequency.get(weight) ?? 0);
  const known = [...frequency.keys()].sort((a, b) => rarity(a) - rarity(b)).slice(0, SMALL_WEIGHTS);
  const weights = new Set([...known, ...range(Math.min(maxWeight, SMALL_WEIGHTS)).map((i) => i + 1)]);
  // The office sorts each part by key.
  const descends = (i: number): boolean =>
    i > 0 && i < added.length && added[i].credential.key < added[i - 1].credential.key;
  const oddness = (i: number): number => (descends(i) || descends(i + 1) ? 0 : rarity(added[i].weight));
  for (const i of range(added.length).sort((a, b) => oddness(b) - oddness(a) || b - a)) {
    const voter = added[i];
    const name = `voter ${before + i + 1}`;
    yield {
      original: added.filter((other) => other !== voter),
      reason: "voter-added",
      message: `The office signed this part of the roll without ${name}: a voter was added behind its back.`,
    };
    for (const weight of [...weights].filter((other) => other !== voter.weight)) {
      yield {
        original: added.map((other) => (other === voter ? { ...voter, weight } : other)),
        reason: "weight-changed",
        message: `The office signed a weight of ${weight} for ${name}, and this roll has ${voter.weight}: a weight was changed.`,
      };
    }
  }
}

/** `entry` lacks the office's signature. `next` finds the office's next true message. */
export async function rollForgery(
  setup: Setup,
  entry: Entry,
  { voters, officeMessages }: { readonly voters: readonly unknown[]; readonly officeMessages: number },
  next: () => Promise<Entry | undefined>,
): Promise<Finding> {
  const roll = inspect(rollShape, entry.body);
  if ("flaws" in roll) return ROLL_CHANGED;
  const { added } = roll.value;
  // If the office's numbering goes on without a gap, no message of its own stood here.
  const following = (await next())?.body as { sequence?: unknown } | null | undefined;
  if (following?.sequence === officeMessages + 1 && added.length > 0) {
    return {
      reason: "voter-added",
      message: `The office never signed this addition to the roll: ${counted(added.length, "voter was", "voters were")} added behind its back.`,
    };
  }
  let left = Math.min(MAX_GUESSES, MAX_CHARACTERS / canonicalJson(entry.body).length);
  for (const { original, ...finding } of guesses(added, voters.length, setup.manifest.maxWeight)) {
    if (left-- < 1) break;
    if (isSignedByOffice(setup, { ...entry, body: { ...roll.value, added: original } })) return finding;
  }
  return ROLL_CHANGED;
}
