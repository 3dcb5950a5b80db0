/** In format 1 the office names the guardians who decrypt, for one round at a time. */
import type { Status } from "@ostrakon/protocol";
import { commitToClosedBoard } from "../board-copy.js";
import type { OfficeContext } from "../context.js";
import { OfficeError } from "../office-error.js";

/** Finds a guardian's number from that number or from a name. */
function findGuardian({ guardians }: Status, text: string): number {
  const names = guardians.map(({ name }) => name);
  const found = names.flatMap((name, i) =>
    [String(i + 1), name.toLowerCase()].includes(text.trim().toLowerCase()) ? i + 1 : [],
  );
  if (found.length === 1) return found[0];
  throw new OfficeError("unknown-guardian", { text, names });
}

/** Begins decrypting, unless that is under way. With `chosen` guardians it begins anew, as after a stalled round. */
export async function beginRound(context: OfficeContext, status: Status, chosen?: readonly string[]): Promise<void> {
  const { signer, manifest } = context;
  if (status.phase === "counted" || (status.quorum && !chosen)) return;
  const needed = manifest.guardians.quorum;
  const ready = status.guardians.flatMap(({ attested }, i) => (attested ? i + 1 : []));
  const quorum = chosen ? [...new Set(chosen.map((text) => findGuardian(status, text)))] : ready.slice(0, needed);
  if (chosen && quorum.length < needed) throw new OfficeError("too-few-guardians", { needed });
  if (quorum.length < needed || quorum.some((guardian) => !ready.includes(guardian))) {
    const missing = status.guardians.filter(({ attested }, i) => !attested && (!chosen || quorum.includes(i + 1)));
    throw new OfficeError("guardians-not-ready", { needed, names: missing.map(({ name }) => name) });
  }
  await commitToClosedBoard(context);
  await signer.beginRound(quorum.sort((a, b) => a - b));
}

export type RoundStep =
  /** `restart-tally` is for when an awaited guardian cannot come, and others could take the place. */
  | { readonly kind: "begin-tally" | "restart-tally" }
  | { readonly kind: "await-count" }
  | { readonly kind: "await-guardians"; readonly task: "attest" | "decrypt"; readonly names: string[] };

/** `names` are those of the guardians whose turn it is. */
export function findRoundSteps({ manifest }: OfficeContext, status: Status, names: string[]): RoundStep[] {
  const { count, quorum } = manifest.guardians;
  if (!status.quorum) {
    const isReady = status.guardians.filter(({ attested }) => attested).length >= quorum;
    return [...(isReady ? [] : [{ kind: "await-guardians", task: "attest", names } as const]), { kind: "begin-tally" }];
  }
  if (names.length === 0) return [{ kind: "await-count" }];
  const waiting: RoundStep = { kind: "await-guardians", task: "decrypt", names };
  return count > quorum ? [waiting, { kind: "restart-tally" }] : [waiting];
}
