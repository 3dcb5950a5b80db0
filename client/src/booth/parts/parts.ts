/** What the booth loads for a ballot with parts: ranked contests, scores or write-ins. */
import type { JSX } from "preact";
import { contestKindOf, type Contest } from "@ostrakon/protocol";
import type { ContestProps } from "../screens/props.js";
import { GradingScreen } from "./grading-screen.js";
import styles from "./parts.css?inline";
import { RankingScreen } from "./ranking-screen.js";
import { WriteInScreen } from "./write-in-screen.js";

export { PartSummary, PublishedNote } from "./summary.js";
export { followLanguage } from "./words.js";

// Inside this script, the styles are covered by its hash. The page's policy allows no style element.
const sheet = document.querySelector<HTMLLinkElement>("link[rel=stylesheet][integrity]")?.sheet;
sheet?.insertRule(`@media all{${styles}}`, sheet.cssRules.length);

/** Undefined for a plain selection. */
export function screenOf(contest: Contest): ((props: ContestProps) => JSX.Element) | undefined {
  const selection = contest.writeIns ? WriteInScreen : undefined;
  const screens = { choose: selection, approve: selection, rank: RankingScreen, grade: GradingScreen };
  return screens[contestKindOf(contest).widget];
}
