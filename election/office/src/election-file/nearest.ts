import { closestMatch } from "leven";

/** The name that `typed` most likely misspells, if any is close. */
export function findNearest(typed: string, names: readonly string[]): string | undefined {
  // Two swapped letters count as two edits.
  const maxDistance = typed.length < 4 ? 1 : typed.length < 9 ? 2 : 3;
  const lowerCase = names.map((name) => name.toLowerCase());
  const match = closestMatch(typed.toLowerCase(), lowerCase, { maxDistance });
  return match && names[lowerCase.indexOf(match)];
}
