import { MAX_TOTAL_WEIGHT } from "@ostrakon/protocol";
import { excerpt, failure, type Failure } from "../file-problem.js";

/** 1.000 and 1,000 mean a thousand in some countries, and one in others. */
const AMBIGUOUS = /^\+?[1-9]\d{0,2}[.,]\d{3}$/;
const PLAIN = /^\+?(?<digits>\d+)(?:[.,]0+)?$/;
const GROUPED = /^\+?(?<digits>[1-9]\d{0,2}(?<mark>[.,'’ ])\d{3}(?:\k<mark>\d{3})*)(?:(?!\k<mark>)[.,]0+)?$/;
/** R writes 100000 as 1e+05. */
const SCIENTIFIC = /^\d(?:[.,]\d+)?e\+\d+$/i;

function parseNumber(text: string): number {
  if (SCIENTIFIC.test(text)) return Number(text.replace(",", "."));
  return Number((PLAIN.exec(text) ?? GROUPED.exec(text))?.groups?.digits.replace(/\D/g, ""));
}

export function readWeight(typed: string): { weight: number } | Failure {
  // East Asian keyboards type wide digits.
  const text = typed.replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"));
  if (text === "") return { weight: 1 };
  if (AMBIGUOUS.test(text)) {
    const [large, small] = [text.replace(/\D/g, ""), text.replace(",", ".")].map(Number);
    return failure("ambiguous-weight", { text, large, small });
  }
  const weight = parseNumber(text);
  if (weight === 0) return failure("zero-weight", { text: excerpt(text) });
  if (weight > MAX_TOTAL_WEIGHT) return failure("weight-above-limit", { text: excerpt(text), limit: MAX_TOTAL_WEIGHT });
  return Number.isInteger(weight) ? { weight } : failure("bad-weight", { text: excerpt(text) });
}
