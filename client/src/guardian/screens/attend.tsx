import type { JSX } from "preact";
import { isOver, type GuardianReport } from "@ostrakon/guardian";
import { describe } from "@ostrakon/intl";
import { en } from "@ostrakon/locales/guardian";
import { en as pageWords } from "@ostrakon/locales/guardian-page";
import { Alert, Heading } from "../../ui/focus.js";
import { ResultChart } from "../../ui/result-chart.js";
import { fillSlot, SLOT } from "../../ui/slot.js";
import type { Attendance } from "../attendance.js";
import type { PageState } from "../page-state.js";
import { BoardCopy } from "./board-copy.js";
import { Copyable } from "./copyable.js";
import { FailureAlert, Warnings } from "./notices.js";
import { Review } from "./review.js";
import { Elections, Guardians, MovedBox, Troubles } from "./team.js";

const words = pageWords.attend;

interface AttendProps {
  readonly page: PageState;
  readonly attendance: Attendance;
}

const Card = ({ card }: { card: string }): JSX.Element => (
  <section class="card">
    <h2>{pageWords.card.heading}</h2>
    <p class="soft">{pageWords.card.advice}</p>
    <Copyable id="card" text={card} label={pageWords.card.copy} />
  </section>
);

function Activity({ attendance }: { attendance: Attendance }): JSX.Element {
  const { busy, report } = attendance;
  const [task, news, outage] = [attendance.task.value, attendance.news.value, attendance.outage.value];
  const isWaiting = report.value?.waiting === true && !task;
  return (
    <>
      <p class="soft" role="status">
        {news ? describe(en, news) : busy.value && (isWaiting ? words.mayStay : words.keepOpen)}
        {outage && `${describe(en, outage)} ${words.outdated}`}
      </p>
      {task && (
        <label class="task">
          {describe(en, task.name)}
          <progress value={task.share} />
        </label>
      )}
    </>
  );
}

function Steps({ page, attendance, report }: AttendProps & { report: GuardianReport }): JSX.Element {
  // Work that has begun since the report must not be left.
  const outlook = attendance.task.value ? undefined : report.outlook;
  return (
    <section class="card" aria-labelledby="steps">
      <h2 id="steps">{words.steps}</h2>
      <ol class="rows">
        {report.steps.map(({ step, standing }) => (
          <li key={step}>
            {en.steps[step]} <span class={standing === "done" ? "badge good" : "badge"}>{en.standings[standing]}</span>
          </li>
        ))}
      </ol>
      {outlook && (
        <p class="notice good">
          {describe(en, outlook)} {page.place === "disk" && !isOver(report.progress.phase) && words.comeBack}
        </p>
      )}
    </section>
  );
}

function Result({ report: { manifest, result } }: { report: GuardianReport }): JSX.Element | null {
  if (!result) return null;
  return (
    <section class="card">
      <h2>{words.result}</h2>
      <p class="soft">{describe(en, result.summary)}</p>
      {manifest.contests.map((contest) => (
        <ResultChart key={contest.id} manifest={manifest} contest={contest} findings={result} />
      ))}
    </section>
  );
}

const KeyInUse = ({ page, attendance }: AttendProps): JSX.Element => (
  <p class="soft">
    {fillSlot(words.keyInUse({ guardian: SLOT }), <bdi>{attendance.key.name}</bdi>)} <bdi>{page.keyFileName.value}</bdi>{" "}
    {/* Hidden during long work, since a shuffle that is interrupted starts over. */}
    {!attendance.task.value && (
      <button
        type="button"
        class="plain"
        onClick={() => {
          page.useAnotherKey();
        }}
      >
        {words.useAnotherKey}
      </button>
    )}
  </p>
);

export function Attend(props: AttendProps): JSX.Element {
  const { page, attendance } = props;
  const [question, failure] = [attendance.question.value, attendance.failure.value];
  // A report from before the failure may no longer be true.
  const report = failure ? undefined : attendance.report.value;
  if (report && question)
    return (
      <>
        <Review {...question} report={report} />
        <Troubles attendance={attendance} />
        <Guardians report={report} />
        <BoardCopy {...props} />
      </>
    );
  if (attendance.awaitsAppointment)
    return (
      <>
        <Heading key="unappointed">{en.headlines.unappointed}</Heading>
        <p>{pageWords.card.othersAppointed}</p>
        <Card card={attendance.key.card} />
        <KeyInUse {...props} />
      </>
    );
  const headline = failure ? words.stopped : report ? en.headlines[report.stage] : words.working;
  const next = report && describe(en, report.next);
  const clocksDisagree = report?.stage === "clocks-disagree";
  const hasEnded = report !== undefined && isOver(report.progress.phase);
  return (
    <>
      <Heading key={headline}>{headline}</Heading>
      <FailureAlert failure={failure} />
      {clocksDisagree ? <Alert occurrence={report}>{next}</Alert> : <p aria-live="polite">{next}</p>}
      <Warnings warnings={attendance.report.value?.warnings ?? []} />
      <Troubles attendance={attendance} />
      <Activity attendance={attendance} />
      {!attendance.busy.value && !hasEnded && (
        <p>
          <button type="button" onClick={() => void attendance.attend()}>
            {failure || clocksDisagree ? words.retry : words.again}
          </button>
        </p>
      )}
      {report?.card && <Card card={report.card} />}
      {report && <Result report={report} />}
      {report && <Steps {...props} report={report} />}
      {report?.signed && <BoardCopy {...props} />}
      {report && <Guardians report={report} />}
      <Elections attendance={attendance} />
      {!report?.signed && <BoardCopy {...props} />}
      {page.place !== "box" && !hasEnded && <MovedBox attendance={attendance} />}
      <KeyInUse {...props} />
    </>
  );
}
