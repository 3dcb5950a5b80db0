import type { JSX } from "preact";
import { namesIn, tallyOf, type Contest, type Manifest } from "@ostrakon/protocol";
import { AnswerList } from "../../ui/answer-list.js";
import { WithdrawnChoices } from "../screens/news.js";
import type { BallotProps, ScreenProps } from "../screens/props.js";
import { answerIn } from "../state.js";
import { words as boothWords } from "../words.js";
import { isolated, words } from "./words.js";
import { findListed } from "./written-names.js";

/** A part's answer on the review. */
export function PartSummary({ booth, manifest, contest }: ScreenProps & { contest: Contest }): JSX.Element {
  const answer = answerIn(booth.state, contest);
  // The browser's Forward button leads past the field that would have said this.
  const listed = namesIn(answer).flatMap((name) => findListed(contest, name) ?? []);
  const warn = contest.writeIns ? undefined : words.withdrawn;
  return (
    <>
      <AnswerList manifest={manifest} contest={contest} answer={answer} words={words.answer} blank={boothWords.blank} />
      {listed.map(({ name }, i) => (
        <div key={i} class="notice withdrawn">
          {words.listed({ option: isolated(manifest, name) })}
        </div>
      ))}
      <WithdrawnChoices booth={booth} manifest={manifest} contest={contest} warn={warn} />
    </>
  );
}

export const publishesRankings = (manifest: Manifest, contest: Contest): boolean =>
  contest.type === "ranked" && tallyOf(manifest, contest) === "shuffled";

/** Stands wherever the booth says that a tracker shows no vote, which a voter may take for "nothing shows it". */
export function PublishedNote({ manifest, contests }: Omit<BallotProps, "booth">): JSX.Element | null {
  const sentences = [
    contests.some((contest) => publishesRankings(manifest, contest)) && words.rankingsPublished,
    contests.some(({ writeIns }) => writeIns) && words.namesPublished,
  ].filter(Boolean);
  return sentences.length > 0 ? <p class="soft small">{sentences.join(" ")}</p> : null;
}
