import type { JSX } from "preact";
import { namesIn, type Contest } from "@ostrakon/protocol";
import { AnswerList } from "../../ui/answer-list.js";
import { WithdrawnChoices } from "../screens/news.js";
import type { ScreenProps } from "../screens/props.js";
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

/** Stands wherever the booth says that a tracker shows no vote, which a voter may take for "nothing shows it". */
export function PublishedNote({ booth, manifest }: ScreenProps): JSX.Element | null {
  const contests = manifest.contests.filter(({ id }) => booth.state.shuffled?.includes(id));
  const sentences = [
    contests.some(({ type }) => type === "ranked") && words.rankingsPublished,
    contests.some(({ writeIns }) => writeIns) && words.namesPublished,
  ].filter(Boolean);
  return sentences.length > 0 ? <p class="soft small">{sentences.join(" ")}</p> : null;
}
