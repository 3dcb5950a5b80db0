/** What the office can say about a ballot whose text is fixed. Each step needs the lock `board`, and is safe to repeat. */
import { candidatesOf, MAX_NOTICE_LENGTH, MAX_NOTICES, type Text } from "@ostrakon/protocol";
import { canonicalJson } from "@ostrakon/protocol/encoding";
import type { OfficeContext } from "./context.js";
import { endService, eraseSheetSeed } from "./erasing.js";
import { excerpt } from "./file-problem.js";
import { OfficeError, problemOf, zoned } from "./office-error.js";
import { reconcile } from "./reconcile.js";
import { demandConsent, demandFormat2, prepareDeed, type ConfirmOptions } from "./stage.js";
import { idKey } from "./voter-list/voter.js";

export interface CancelOptions extends ConfirmOptions {
  /** For the public page. */
  readonly reason?: string;
}

/** Finds what has this id, or else the only one that has this name in some language. */
function findNamed<T extends { id: string }>(
  items: readonly T[],
  text: string,
  nameOf: (item: T) => Text,
): T | undefined {
  const named = items.filter((item) => [item.id, ...Object.values(nameOf(item))].map(idKey).includes(idKey(text)));
  return items.find(({ id }) => id === text) ?? (named.length === 1 ? named[0] : undefined);
}

/** Resolves to the ids of the contest and the option. */
export async function withdrawOption(
  context: OfficeContext,
  typed: { readonly contest: string; readonly option: string },
): Promise<typeof typed> {
  await prepareDeed(context, "withdraw");
  const { manifest, signer } = context;
  if (!signer.fingerprint) throw new OfficeError("still-a-draft");
  const contest = findNamed(manifest.contests, typed.contest, ({ title }) => title);
  const idsOf = (items: readonly { id: string }[]): string[] => items.map(({ id }) => id);
  if (!contest) throw new OfficeError("no-such-contest", { text: typed.contest, ids: idsOf(manifest.contests) });
  if (contest.type === "yes-no") throw new OfficeError("motion-not-withdrawn", { contest: contest.id });
  const candidates = candidatesOf(contest);
  const option = findNamed(candidates, typed.option, ({ name }) => name);
  if (!option) throw new OfficeError("unknown-candidate", { text: typed.option, ids: idsOf(candidates) });
  const withdrawal = { contest: contest.id, option: option.id };
  const isDone = signer
    .accepted("withdrawal")
    .some(({ body }) => body.contest === contest.id && body.option === option.id);
  if (!isDone) await signer.publish("withdrawal", withdrawal);
  return withdrawal;
}

function readPublicText(typed: string): string {
  const text = typed.trim();
  if (text !== "" && text.length <= MAX_NOTICE_LENGTH) return text;
  throw new OfficeError("bad-public-text", { length: text.length, limit: MAX_NOTICE_LENGTH });
}

/** `text` is in the election's first language, and `translations` are by language tag. */
export async function giveNotice(context: OfficeContext, text: string, translations: Text = {}): Promise<void> {
  await prepareDeed(context, "notice");
  const { manifest, signer } = context;
  const [first, ...others] = manifest.languages;
  if (!signer.fingerprint) throw new OfficeError("still-a-draft");
  const stray = Object.keys(translations).find((tag) => !others.includes(tag));
  if (stray !== undefined)
    throw new OfficeError("unknown-notice-language", { language: excerpt(stray), first, others, count: others.length });
  const texts = Object.entries({ [first]: text, ...translations }).map(
    ([tag, own]) => [tag, readPublicText(own)] as const,
  );
  const notice = Object.fromEntries(texts);
  const given = signer.accepted("notice");
  if (canonicalJson(given.at(-1)?.body.text ?? null) === canonicalJson(notice)) return;
  if (given.length >= MAX_NOTICES) throw new OfficeError("too-many-notices", { limit: MAX_NOTICES });
  await signer.publish("notice", { text: notice });
}

export async function startVoting(context: OfficeContext): Promise<void> {
  const { now, closes } = await prepareDeed(context, "start");
  const { manifest, signer } = context;
  if (!demandFormat2(context, "start").onCue)
    throw new OfficeError("not-on-cue", { opens: zoned(manifest, manifest.opens) });
  if (!signer.fingerprint) throw new OfficeError("not-opened");
  if (signer.has("start")) return;
  if (now >= closes) throw new OfficeError("too-late-to-start", { closes: zoned(manifest, closes) });
  await signer.publish("start", {});
}

export async function cancelElection(context: OfficeContext, options: CancelOptions): Promise<void> {
  const { signer } = context;
  demandFormat2(context, "cancel");
  const reason = options.reason === undefined ? undefined : readPublicText(options.reason);
  await reconcile(context);
  let receipt = signer.accepted("cancel").at(0)?.receipt;
  if (!receipt) {
    const { turnout } = await prepareDeed(context, "cancel");
    await demandConsent(options, problemOf("will-cancel", { count: turnout }));
    receipt = await signer.publish("cancel", { reason });
  }
  await eraseSheetSeed(context);
  await endService(context, receipt);
}
