import type { JSX } from "preact";
import type { GuardianReport } from "@ostrakon/guardian";
import { describe } from "@ostrakon/intl";
import { en as deedWords } from "@ostrakon/locales/changes";
import { en as pageWords } from "@ostrakon/locales/guardian-page";
import { formatHash } from "@ostrakon/protocol/encoding";
import { Heading } from "../../ui/focus.js";
import { fillSlot, SLOT } from "../../ui/slot.js";
import { Translated } from "../../ui/translated.js";
import type { Question } from "../attendance.js";
import { FactTable, Warnings } from "./notices.js";

const words = pageWords.review;

/** Asks whether the guardian signs the closed board. */
export function Review({ review, answer, report }: Question & { report: GuardianReport }): JSX.Element {
  return (
    <>
      <Heading key={review.hash}>{words.heading}</Heading>
      <p>
        {fillSlot(
          words.introduction({ title: SLOT }),
          <strong>
            <Translated manifest={report.manifest} text={report.manifest.title} />
          </strong>,
        )}
      </p>
      <section class="card">
        <h2>{words.board}</h2>
        <p>
          <code id="board" class="aloud">
            {formatHash(review.hash)}
          </code>
        </p>
        <FactTable facts={review.facts} />
        {review.deeds.length > 0 && (
          <>
            <h3>{words.deeds}</h3>
            <ul>
              {review.deeds.map((deed, i) => (
                <li key={i}>{describe(deedWords, deed)}</li>
              ))}
            </ul>
          </>
        )}
      </section>
      <Warnings warnings={[...report.warnings, ...review.warnings]} />
      <div class="actions">
        <button
          type="button"
          class="main"
          onClick={() => {
            answer(true);
          }}
        >
          {words.agree}
        </button>
        <button
          type="button"
          onClick={() => {
            answer(false);
          }}
        >
          {words.decline}
        </button>
      </div>
    </>
  );
}
