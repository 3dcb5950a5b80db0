/** How the numbers in a workbook's cells become text. */
import { format, getFormatInfo } from "numfmt";

export type NumberWriter = (stored: string) => string;

/** Excel's built-in formats for dates and percentages. The others do not change what a number means. */
export const BUILT_IN_FORMATS: Readonly<Partial<Record<string, string>>> = {
  ...Object.fromEntries([14, 15, 16, 17, 22].map((id) => [id, "yyyy-mm-dd"])),
  9: "0%",
  10: "0%",
};

const DAYS_FROM_1900_TO_1904 = 1462;
/** Excel takes no longer format. */
const MAX_FORMAT_LENGTH = 255;

/** A spreadsheet keeps 15 digits. Any beyond them are noise from its formulas. */
const toDigits = (value: number): string => String(Number(value.toPrecision(15)));

/**
 * An id keeps the zeros and letters that it is shown with, and a date is written year first. Nothing is rounded, so
 * that a weight of 1.5 shown as 2 is still refused.
 */
export function makeNumberWriter(code: string, from1904: boolean): NumberWriter {
  const pattern = code.length > MAX_FORMAT_LENGTH ? "" : code.split(";")[0].replace(/\[[^\]]*\]/g, "");
  const { type, isPercent } = getFormatInfo(pattern);
  const isPadded = /^(?=.*00)[0 ()/-]+$/.test(pattern.replace(/"[^"]*"|\\./g, ""));
  // numfmt would take a bare slash for a fraction.
  const idPattern = pattern.replace(/"[^"]*"|\\.|\//g, (token) => (token === "/" ? "\\/" : token));
  return (stored) => {
    const value = Number(stored);
    if (stored === "" || !Number.isFinite(value)) return stored;
    if (type.startsWith("date") && value >= 0 && value < 2e6)
      return format("yyyy-mm-dd", value + (from1904 ? DAYS_FROM_1900_TO_1904 : 0));
    // This spelling gets a long id refused, since it has lost its last digits.
    if (Math.abs(value) >= 1e15) return value.toExponential(14).toUpperCase();
    if (isPercent) return `${toDigits(100 * value)}%`;
    return isPadded && Number.isInteger(value) && value >= 0
      ? format(idPattern, value, { throws: false })
      : toDigits(value);
  };
}
