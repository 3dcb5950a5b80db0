/** What can be wrong with a name that a voter writes in. Every name here has been through `tidyName`. */
import { MAX_NAME_BYTES, type Contest } from "@ostrakon/protocol";
import type { Option } from "../../ui/options.js";

export type NameProblem =
  /** `excess` is the number of characters at its end that do not fit. */
  | { readonly is: "too-long"; readonly excess: number }
  | { readonly is: "repeated" }
  | { readonly is: "listed"; readonly option: Option };

// Unlike the search, this keeps the vowel signs of Indic scripts, by which two names may differ.
const collator = new Intl.Collator("en", { sensitivity: "base", ignorePunctuation: true });

const inOrder = (name: string): string =>
  name
    .split(/[\s,\p{Pd}]/u)
    .sort(collator.compare)
    .join(" ");

/** Whatever their case, accents, punctuation and order of words. */
const areAlike = (a: string, b: string): boolean =>
  collator.compare(a, b) === 0 || collator.compare(inOrder(a), inOrder(b)) === 0;

/** The option that has this name in any language. */
export const findListed = ({ options }: Contest, name: string): Option | undefined =>
  options.find((option) => Object.values(option.name).some((text) => areAlike(text, name)));

/** `earlier` are the names in the fields above. */
export function findProblem(contest: Contest, name: string, earlier: readonly string[]): NameProblem | undefined {
  if (!name) return undefined;
  const option = findListed(contest, name);
  if (option) return { is: "listed", option };
  const { read } = new TextEncoder().encodeInto(name, new Uint8Array(MAX_NAME_BYTES));
  if (read < name.length) return { is: "too-long", excess: Array.from(name.slice(read)).length };
  return earlier.some((other) => other && areAlike(other, name)) ? { is: "repeated" } : undefined;
}
