import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { GuardianReport } from "@ostrakon/guardian";
import { formatHash } from "@ostrakon/protocol";
import { copyOrSelect } from "../../ui/clipboard.js";
import { Facts } from "../../ui/facts.js";
import { Alert, Heading } from "../../ui/focus.js";
import { ResultChart } from "../../ui/result-chart.js";
import type { Desk } from "../desk.js";
import { BoardCopy } from "./board-copy.js";
import { ProblemAlert, Warnings } from "./notices.js";

function Card({ card }: { card: string }): JSX.Element {
  const copied = useSignal(false);
  const text = useRef<HTMLElement>(null);
  async function copy(): Promise<void> {
    if (text.current) copied.value = (await copyOrSelect(text.current)) === "copied";
  }
  return (
    <section class="card">
      <h2>Your card</h2>
      <p class="soft">Send this line by mail or in a message. It holds no secret.</p>
      <p>
        <code id="card" ref={text}>
          {card}
        </code>
      </p>
      {"clipboard" in navigator && (
        <button type="button" onClick={() => void copy()}>
          {copied.value ? "Copied" : "Copy the card"}
        </button>
      )}
    </section>
  );
}

function Guardians({ report: { guardians, fingerprints, waiting } }: { report: GuardianReport }): JSX.Element | null {
  if (guardians.length === 0) return null;
  return (
    <section class="card">
      <h2>Guardians</h2>
      <ol class="guardians">
        {guardians.map(({ name, own, awaited }, i) => (
          <li key={i}>
            <bdi>{name}</bdi>
            {own && " (you)"} {waiting && awaited && <span class="badge">awaited</span>}
          </li>
        ))}
      </ol>
      {fingerprints && (
        <>
          <h3>Ceremony fingerprint</h3>
          <p>
            <code id="ceremony" class="aloud">
              {formatHash(fingerprints.ceremony)}
            </code>
          </p>
          <p class="soft">Read it aloud with the other guardians and the officer. If anybody has another, stop.</p>
          <p class="soft">
            The voting links carry the election's fingerprint: <code>{fingerprints.election}</code>
          </p>
        </>
      )}
    </section>
  );
}

function Review({
  review,
  answer,
  report,
}: NonNullable<Desk["question"]["value"]> & { report: GuardianReport }): JSX.Element {
  return (
    <>
      <Heading>May these votes be decrypted?</Heading>
      <p>
        Voting has closed, and this page has checked every entry of the board. Agree only if the officer and the other
        guardians see the same hash, and the figures are what you expect.
      </p>
      <section class="card">
        <h2>Closed board</h2>
        <p>
          <code id="board" class="aloud">
            {formatHash(review.hash)}
          </code>
        </p>
        <Facts facts={review.facts} />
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
          Yes, sign this board
        </button>
        <button
          type="button"
          onClick={() => {
            answer(false);
          }}
        >
          Not now
        </button>
      </div>
      <Guardians report={report} />
    </>
  );
}

function Activity({ desk }: { desk: Desk }): JSX.Element {
  const task = desk.task.value;
  return (
    <>
      <p class="soft" role="status">
        {desk.news.value || (desk.busy.value && "Keep this page open. It takes your turns by itself.")}
      </p>
      {task && (
        <label class="task">
          {task.name}
          <progress value={task.share} />
        </label>
      )}
    </>
  );
}

function Result({ report: { manifest, result } }: { report: GuardianReport }): JSX.Element | null {
  if (!result) return null;
  const { counts, groups, summary } = result;
  return (
    <section class="card">
      <h2>Result</h2>
      <p class="soft">{summary}</p>
      {manifest.contests.map((contest) => (
        <ResultChart key={contest.id} manifest={manifest} contest={contest} counts={counts} groups={groups} />
      ))}
    </section>
  );
}

function KeyInUse({ desk }: { desk: Desk }): JSX.Element {
  const { guardian, file } = desk.loaded.value ?? {};
  return (
    <p class="soft">
      You are using the key file of <bdi>{guardian}</bdi>: <bdi>{file}</bdi>{" "}
      {/* A shuffle that is interrupted starts over. */}
      {!desk.task.value && (
        <button
          type="button"
          class="plain"
          onClick={() => {
            desk.useAnotherKey();
          }}
        >
          Use another key file
        </button>
      )}
    </p>
  );
}

export function Attend({ desk }: { desk: Desk }): JSX.Element {
  const question = desk.question.value;
  const stopped = desk.problem.value !== undefined;
  // What was so before the page stopped may be so no more.
  const report = stopped ? undefined : desk.report.value;
  if (report && question)
    return (
      <>
        <Review {...question} report={report} />
        <BoardCopy desk={desk} />
      </>
    );
  const headline = stopped ? "Stopped" : (report?.headline ?? "Taking your turn");
  const clocksDisagree = report?.stage === "clocks-disagree";
  return (
    <>
      <Heading key={headline}>{headline}</Heading>
      <ProblemAlert desk={desk} />
      {clocksDisagree ? <Alert occurrence={report}>{report.next}</Alert> : <p aria-live="polite">{report?.next}</p>}
      <Warnings warnings={desk.report.value?.warnings ?? []} />
      <Activity desk={desk} />
      {!desk.busy.value && report?.stage !== "counted" && (
        <p>
          <button type="button" onClick={() => void desk.attend()}>
            {stopped || clocksDisagree ? "Try again" : "Attend again"}
          </button>
        </p>
      )}
      {report?.card && <Card card={report.card} />}
      {report && <Result report={report} />}
      {report?.signed && <BoardCopy desk={desk} />}
      {report && <Guardians report={report} />}
      {!report?.signed && <BoardCopy desk={desk} />}
      <KeyInUse desk={desk} />
    </>
  );
}
