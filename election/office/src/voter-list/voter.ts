import { excerpt, failure, type Failure } from "../file-problem.js";
import { readAddress } from "./email.js";
import { MAX_FIELD_LENGTH } from "./limits.js";
import type { ListedVoter } from "./list.js";
import { tidy } from "./table.js";
import { readWeight } from "./weight.js";

const FIELDS = ["id", "email", "name", "weight", "group", "language"] as const;
export type VoterFields = Readonly<Partial<Record<(typeof FIELDS)[number], string>>>;

/** What people and databases write in place of a value. */
const PLACEHOLDER = /^(?:[-–—?]+|n\/a|n\.a\.|none|null|\\N|no e-?mail|keine|aucune?|ninguno)$/i;
/** A failed formula, as spreadsheets show it in several languages. */
const FORMULA_ERROR = /^#(?:N\/[AD]|NV|[¡¿]?[\p{Lu}/0]+[!?])$/u;
const ROUNDED_NUMBER = /^\d[.,]\d+E\+\d+$/i;

/** Gives equal keys for ids that clash: those that differ only in case, spaces or invisible characters. */
export const idKey = (id: string): string =>
  id
    .normalize("NFKC")
    // Going on to upper case makes ß equal to ss, and the two forms of sigma equal to each other.
    .toLowerCase()
    .toUpperCase()
    .replace(/[\s\p{Cc}\p{Default_Ignorable_Code_Point}]/gu, "")
    // Half of a surrogate pair would not come back from the database as it was.
    .replace(/\p{Cs}/gu, "\ufffd");

const dropPlaceholder = (text: string): string => (PLACEHOLDER.test(text) ? "" : text);

/** One voter, from a row's cells or from what was typed. `line` is 0, and `extra` empty. */
export function readVoter(fields: VoterFields): { voter: ListedVoter } | Failure {
  const texts = FIELDS.map((field) => tidy(fields[field] ?? ""));
  for (const [i, text] of texts.entries()) {
    const role = FIELDS[i];
    if (FORMULA_ERROR.test(text)) return failure("formula-error", { role, text: excerpt(text) });
    if (text.length > MAX_FIELD_LENGTH && role !== "email")
      return failure("field-too-long", { role, limit: MAX_FIELD_LENGTH });
  }
  const [ownId, mailbox, name, weightText, group, language] = texts;
  const address = dropPlaceholder(mailbox) ? readAddress(mailbox) : { email: "", name: "" };
  if (!address)
    return failure(mailbox.split("@", 3).length > 2 ? "several-emails" : "not-an-email", { text: excerpt(mailbox) });
  const { email } = address;
  const id = dropPlaceholder(ownId) || email;
  if (!id) return failure("no-id-or-email");
  if (!/[\p{L}\p{N}]/u.test(id)) return failure("id-without-letters", { id: excerpt(id) });
  if (ROUNDED_NUMBER.test(id)) return failure("rounded-id", { id: excerpt(id) });
  const weighed = readWeight(weightText);
  if ("problem" in weighed) return weighed;
  const { weight } = weighed;
  return { voter: { line: 0, id, email, name: name || address.name, weight, group, language, extra: {} } };
}
