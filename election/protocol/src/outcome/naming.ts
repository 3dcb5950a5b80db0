/** How candidates are named in a sentence. */
import type { Text } from "../manifest/manifest.js";
import { withOutcome, type Candidate, type Standing } from "./standings.js";

/** A page or a terminal makes each text harmless in its own way. */
export interface Naming {
  /** An officer's text, in the reader's language. */
  text(text: Text): string;
  /** A voter's text, in quotation marks. */
  spelling(text: string): string;
  /** A written candidate, told apart from a listed option of the same name. */
  written(name: string): string;
}

export function nameOf({ option, written }: Candidate, naming: Naming): string {
  if (!option) return naming.written(written);
  return option.party ? `${naming.text(option.name)} (${naming.text(option.party)})` : naming.text(option.name);
}

export const namesOf = (standings: readonly Standing[], wanted: Standing["outcome"], naming: Naming): string[] =>
  withOutcome(standings, wanted).map((standing) => nameOf(standing, naming));
