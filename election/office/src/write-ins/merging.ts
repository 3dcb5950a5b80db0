/** Showing the officer what voters have written in, and signing the merges. Each step is safe to repeat. */
import { boardSourceOf } from "@ostrakon/observer";
import { spellingsShape } from "@ostrakon/protocol";
import { canonicalJson } from "@ostrakon/protocol/encoding";
import { parseSignedEntry } from "@ostrakon/transport";
import { updateCopy } from "../board-copy.js";
import type { OfficeContext } from "../context.js";
import { excerpt } from "../file-problem.js";
import { OfficeError } from "../office-error.js";
import { reconcileIfNeeded } from "../reconcile.js";
import { prepareMessage } from "../stage.js";
import { bodyOf, canJoinOptions, planMerge, type SpellingList, type MergePlan, type Ruling } from "./rulings.js";
import { findLookAlikes, suggestRulings, type SuggestedSpelling } from "./suggestions.js";
import { readMergeTable, writeMergeTable } from "./table.js";

export interface WrittenNames {
  /** The contests that await their merge. */
  readonly contests: readonly {
    readonly contest: string;
    /** Whether a spelling may count for a listed option. */
    readonly canJoinOptions: boolean;
    readonly spellings: readonly SuggestedSpelling[];
  }[];
}

export interface TableOptions {
  /** Is handed the rows of a table for the officer to edit, if any contest awaits its merge. */
  readonly saveTable?: (rows: readonly string[]) => Promise<void>;
}

/** A table is for the contests that it has rows of. Any other source is for all that await their merge. */
export type MergeSource =
  "as-written" | "suggested" | { readonly table: Uint8Array } | { readonly rulings: readonly Ruling[] };

export interface MergeOptions {
  /** Hears all the merges before any is signed. With false, the step fails with the problem `declined`. */
  readonly confirm?: (plans: readonly MergePlan[]) => boolean | Promise<boolean>;
}

/** From the signed entry, which every auditor checks. With its unsigned status, a box could hide spellings from the officer. */
async function readListings(context: OfficeContext): Promise<SpellingList[]> {
  const { manifest, signer, record } = context;
  const close = signer.accepted("close").at(0);
  if (!close || !manifest.contests.some(({ writeIns }) => writeIns)) return [];
  await updateCopy(context);
  for await (const line of boardSourceOf(record)(close.receipt.position)) {
    const entry = line.includes('"kind":"spellings"') ? parseSignedEntry(line, manifest) : undefined;
    if (entry?.kind !== "spellings") continue;
    const { data } = spellingsShape.safeParse((entry.body as { contests?: unknown } | null)?.contests);
    if (!data) throw new OfficeError("board-damaged", { detail: `Entry ${entry.position} is no list of spellings.` });
    const listed = new Map(Object.entries(data));
    const listings = manifest.contests.map((contest) => ({ contest, spellings: listed.get(contest.id) ?? [] }));
    return listings.filter(({ spellings }) => spellings.length > 0);
  }
  return [];
}

const signedFor = ({ signer }: OfficeContext, contest: string) =>
  signer.accepted("merge").find(({ body }) => body.contest === contest)?.body;

const waitingAmong = (context: OfficeContext, listings: readonly SpellingList[]): SpellingList[] =>
  listings.filter(({ contest }) => !signedFor(context, contest.id));

export async function listWriteIns(context: OfficeContext, { saveTable }: TableOptions): Promise<WrittenNames> {
  await reconcileIfNeeded(context);
  const waiting = waitingAmong(context, await readListings(context));
  if (waiting.length > 0) await saveTable?.(writeMergeTable(waiting));
  return {
    contests: waiting.map((listing) => ({
      contest: listing.contest.id,
      canJoinOptions: canJoinOptions(listing.contest),
      spellings: suggestRulings(listing),
    })),
  };
}

const suggestedFor = (listing: SpellingList): Ruling[] =>
  suggestRulings(listing).flatMap(({ text, suggestion }) =>
    suggestion ? { contest: listing.contest.id, text, countAs: suggestion } : [],
  );

async function planMerges(
  context: OfficeContext,
  all: readonly SpellingList[],
  source: MergeSource,
): Promise<MergePlan[]> {
  if (typeof source !== "string" && "table" in source) {
    const { listings, rulings } = await readMergeTable(source.table, all);
    return listings.map((listing) => planMerge(listing, rulings));
  }
  const given = typeof source === "string" ? [] : source.rulings;
  const ids = all.map(({ contest }) => contest.id);
  const stray = given.find(({ contest }) => !ids.includes(contest));
  if (stray) throw new OfficeError("no-such-contest", { text: excerpt(stray.contest), ids });
  // A ruling on what is merged already is planned too, or it would seem to have been taken.
  const waiting = waitingAmong(context, all);
  const isMeant = (listing: SpellingList): boolean =>
    waiting.length === 0 || waiting.includes(listing) || given.some(({ contest }) => contest === listing.contest.id);
  return all
    .filter(isMeant)
    .map((listing) => planMerge(listing, source === "suggested" ? suggestedFor(listing) : given));
}

/** Resolves to the merges that it has signed, which are none if the board had them all. It needs the lock `board`. */
export async function mergeWriteIns(
  context: OfficeContext,
  source: MergeSource,
  { confirm }: MergeOptions,
): Promise<MergePlan[]> {
  await prepareMessage(context);
  const listings = await readListings(context);
  if (listings.length === 0) throw new OfficeError("nothing-to-merge");
  const plans = (await planMerges(context, listings, source)).filter((plan) => {
    const signed = signedFor(context, plan.contest);
    if (signed && canonicalJson(signed) !== canonicalJson({ ...bodyOf(plan), sequence: signed.sequence }))
      throw new OfficeError("merged-otherwise", { contest: plan.contest });
    return !signed;
  });
  for (const { contest } of listings)
    for (const plan of plans.filter((each) => each.contest === contest.id))
      findLookAlikes(contest, plan).forEach(context.warn);
  if (plans.length > 0 && confirm && !(await confirm(plans))) throw new OfficeError("declined");
  for (const plan of plans) await context.signer.publish("merge", bodyOf(plan));
  return plans;
}
