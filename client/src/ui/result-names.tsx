/** Candidates and their standing, as every chart of a result shows them. */
import type { JSX } from "preact";
import { describe } from "@ostrakon/intl";
import { en as words, type Problem as Sentence } from "@ostrakon/locales/outcome";
import type { Candidate, Contest, ContestOutcome, Manifest, Naming, Standing } from "@ostrakon/protocol";
import { OptionName } from "./options.js";
import { translate } from "./translated.js";

export interface ChartProps {
  readonly manifest: Manifest;
  readonly contest: Contest;
  readonly outcome: ContestOutcome;
  /** The id of the element with the contest's title. */
  readonly titleId: string;
}

/** The isolates keep a right-to-left name from reordering the sentence around it. */
const isolated = (text: string): string =>
  /[\u0590-\u08ff\ufb1d-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}\p{Bidi_Control}]/u.test(text)
    ? `\u2068${text}\u2069`
    : text;

/** No valid name has these marks, but a box may send anything. */
const withoutTurns = (text: string): string => text.replace(/\p{Bidi_Control}/gu, "\ufffd");

// A quotation mark inside a voter's text is escaped, so that the text cannot seem to end there.
const spelling = (text: string): string => isolated(JSON.stringify(withoutTurns(text)));

export const namingFor = (manifest: Manifest): Naming => ({
  text: (text) => isolated(translate(manifest, text)),
  spelling,
  written: (name) => words.written({ name: spelling(name) }),
});

export const paragraphText = (sentences: readonly Sentence[]): string =>
  sentences.map((sentence) => describe(words, sentence)).join(" ");

export const CandidateName = ({ manifest, option, written }: Candidate & { manifest: Manifest }): JSX.Element =>
  option ? (
    <OptionName manifest={manifest} option={option} />
  ) : (
    <>
      <bdi class="written">{withoutTurns(written)}</bdi> <span class="badge">{words["badge-written"]}</span>
    </>
  );

export const OutcomeBadge = ({ outcome }: Pick<Standing, "outcome">): JSX.Element | null =>
  outcome === "lost" ? null : (
    <span class={outcome === "won" ? "badge good" : "badge"}>{words[`badge-${outcome}`]}</span>
  );

export const StandingName = ({ manifest, standing }: { manifest: Manifest; standing: Standing }): JSX.Element => (
  <>
    <CandidateName manifest={manifest} {...standing} /> <OutcomeBadge {...standing} />
  </>
);

/** Each standing with its option's index in the contest. */
export const withIndices = ({ contest, outcome }: ChartProps): (readonly [Standing, number])[] =>
  outcome.standings.map((standing) => [standing, contest.options.findIndex((option) => option === standing.option)]);
