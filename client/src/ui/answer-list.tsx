import type { JSX } from "preact";
import { countChoices, gradesIn, namesIn, ranksIn, selectedIn } from "@ostrakon/protocol";
import type { Answer, Contest, Manifest } from "@ostrakon/protocol";
import { Chosen, OptionName } from "./options.js";
import { Translated } from "./translated.js";

interface AnswerListProps {
  readonly manifest: Manifest;
  readonly contest: Contest;
  readonly answer: Answer;
  readonly words: Readonly<Record<"equal" | "restUnranked" | "noGrade" | "writtenIn", string>>;
  /** Shown for the empty answer. */
  readonly blank: string;
}

function Ranks({ manifest, contest: { options }, answer, words }: AnswerListProps): JSX.Element {
  return (
    <>
      <ol class="ranks-given">
        {ranksIn(answer).flatMap((ids, rank) =>
          options
            .filter(({ id }) => ids.includes(id))
            .map((option) => (
              <li key={option.id} value={rank + 1}>
                <OptionName manifest={manifest} option={option} />
                {ids.length > 1 && <span class="soft"> – {words.equal}</span>}
              </li>
            )),
        )}
      </ol>
      {countChoices(answer) < options.length && <small class="soft">{words.restUnranked}</small>}
    </>
  );
}

function Grades({ manifest, contest: { options, grades = [] }, answer, words }: AnswerListProps): JSX.Element {
  const given = gradesIn(answer);
  return (
    <dl class="grades-given">
      {options.map((option) => {
        const grade = given.get(option.id);
        return (
          <div key={option.id}>
            <dt>
              <OptionName manifest={manifest} option={option} />
            </dt>
            <dd>
              {grade === undefined ? (
                <span class="soft">{words.noGrade}</span>
              ) : (
                <strong>
                  <Translated manifest={manifest} text={grades[grade]} />
                </strong>
              )}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

/** An answer of any kind, alike on the review and on the device that checks it. */
export function AnswerList(props: AnswerListProps): JSX.Element {
  const { manifest, contest, answer, words, blank } = props;
  if (countChoices(answer) > 0 && contest.type === "ranked") return <Ranks {...props} />;
  if (countChoices(answer) > 0 && contest.type === "score") return <Grades {...props} />;
  const names = namesIn(answer).map((name, i) => (
    <li key={i}>
      {/* A browser that translates the page would send the name to its service, and show another. */}
      <bdi translate={false}>{name}</bdi> <span class="soft">({words.writtenIn})</span>
    </li>
  ));
  const options = contest.options.filter(({ id }) => selectedIn(answer).includes(id));
  return <Chosen manifest={manifest} options={options} more={names} blank={blank} />;
}
