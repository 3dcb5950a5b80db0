import { numberInWords } from "@ostrakon/intl";
import { MAX_TOTAL_WEIGHT } from "@ostrakon/protocol";
import { quoted } from "./wording.js";

/** A thousand in one country, and one in the next. */
const AMBIGUOUS = /^\+?[1-9]\d{0,2}[.,]\d{3}$/;
const PLAIN = /^\+?(?<digits>\d+)(?:[.,]0+)?$/;
const GROUPED = /^\+?(?<digits>[1-9]\d{0,2}(?<mark>[.,'’ ])\d{3}(?:\k<mark>\d{3})*)(?:(?!\k<mark>)[.,]0+)?$/;
/** As R writes 100000. */
const SCIENTIFIC = /^\d(?:[.,]\d+)?e\+\d+$/i;

function numberIn(text: string): number {
  if (SCIENTIFIC.test(text)) return Number(text.replace(",", "."));
  return Number((PLAIN.exec(text) ?? GROUPED.exec(text))?.groups?.digits.replace(/\D/g, ""));
}

export function readWeight(typed: string): { weight: number } | { problem: string } {
  // East Asian keyboards type wide digits.
  const text = typed.replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"));
  if (text === "") return { weight: 1 };
  const refusal = (cause: string): { problem: string } => ({ problem: `The weight ${quoted(text)} ${cause}` });
  if (AMBIGUOUS.test(text)) {
    const [large, small] = [text.replace(/\D/g, ""), Number(text.replace(",", "."))];
    return refusal(`could mean ${large} or ${small}. Write a whole number in digits alone`);
  }
  const weight = numberIn(text);
  if (weight === 0) return refusal("gives no vote. Leave out those who may not vote");
  if (weight > MAX_TOTAL_WEIGHT) return refusal(`is above the limit of ${numberInWords(MAX_TOTAL_WEIGHT)}`);
  return Number.isInteger(weight) ? { weight } : refusal("is not a whole number of 1 or more");
}
