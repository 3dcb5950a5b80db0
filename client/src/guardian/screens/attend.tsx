import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { GuardianReport } from "@ostrakon/guardian";
import { describe } from "@ostrakon/intl";
import { en } from "@ostrakon/locales/guardian";
import { en as pageWords } from "@ostrakon/locales/guardian-page";
import { formatHash } from "@ostrakon/protocol/encoding";
import { copyOrSelect } from "../../ui/clipboard.js";
import { Alert, Heading } from "../../ui/focus.js";
import { ResultChart } from "../../ui/result-chart.js";
import { fillSlot, SLOT } from "../../ui/slot.js";
import type { PageState } from "../page-state.js";
import { BoardCopy } from "./board-copy.js";
import { FactTable, FailureAlert, Warnings } from "./notices.js";

const words = pageWords.attend;

function Card({ card }: { card: string }): JSX.Element {
  const copied = useSignal(false);
  const text = useRef<HTMLElement>(null);
  async function copy(): Promise<void> {
    if (text.current) copied.value = (await copyOrSelect(text.current)) === "copied";
  }
  return (
    <section class="card">
      <h2>{pageWords.card.heading}</h2>
      <p class="soft">{pageWords.card.advice}</p>
      <p>
        <code id="card" ref={text}>
          {card}
        </code>
      </p>
      {"clipboard" in navigator && (
        <button type="button" onClick={() => void copy()}>
          {copied.value ? pageWords.card.copied : pageWords.card.copy}
        </button>
      )}
    </section>
  );
}

function Guardians({ report: { guardians, fingerprints, waiting } }: { report: GuardianReport }): JSX.Element | null {
  if (guardians.length === 0) return null;
  return (
    <section class="card">
      <h2>{pageWords.guardians.heading}</h2>
      <ol class="guardians">
        {guardians.map(({ name, own, awaited }, i) => (
          <li key={i}>
            {own ? fillSlot(pageWords.guardians.own({ name: SLOT }), <bdi>{name}</bdi>) : <bdi>{name}</bdi>}{" "}
            {waiting && awaited && <span class="badge">{pageWords.guardians.awaited}</span>}
          </li>
        ))}
      </ol>
      {fingerprints && (
        <>
          <h3>{pageWords.guardians.fingerprint}</h3>
          <p>
            <code id="ceremony" class="aloud">
              {formatHash(fingerprints.ceremony)}
            </code>
          </p>
          <p class="soft">{en["compare-fingerprint"]}</p>
          <p class="soft">
            {fillSlot(en["election-fingerprint"]({ fingerprint: SLOT }), <code>{fingerprints.election}</code>)}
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
}: NonNullable<PageState["question"]["value"]> & { report: GuardianReport }): JSX.Element {
  return (
    <>
      <Heading>{pageWords.review.heading}</Heading>
      <p>{pageWords.review.introduction}</p>
      <section class="card">
        <h2>{pageWords.review.board}</h2>
        <p>
          <code id="board" class="aloud">
            {formatHash(review.hash)}
          </code>
        </p>
        <FactTable facts={review.facts} />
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
          {pageWords.review.agree}
        </button>
        <button
          type="button"
          onClick={() => {
            answer(false);
          }}
        >
          {pageWords.review.decline}
        </button>
      </div>
      <Guardians report={report} />
    </>
  );
}

function Activity({ page }: { page: PageState }): JSX.Element {
  const task = page.task.value;
  const news = page.news.value;
  const outage = page.outage.value;
  return (
    <>
      <p class="soft" role="status">
        {news ? describe(en, news) : page.busy.value && words.keepOpen}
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

function Result({ report: { manifest, result } }: { report: GuardianReport }): JSX.Element | null {
  if (!result) return null;
  const { counts, groups, summary } = result;
  return (
    <section class="card">
      <h2>{words.result}</h2>
      <p class="soft">{describe(en, summary)}</p>
      {manifest.contests.map((contest) => (
        <ResultChart key={contest.id} manifest={manifest} contest={contest} findings={{ counts, groups }} />
      ))}
    </section>
  );
}

function KeyInUse({ page }: { page: PageState }): JSX.Element {
  const { guardian, file } = page.keyInUse.value ?? {};
  return (
    <p class="soft">
      {fillSlot(words.keyInUse({ guardian: SLOT }), <bdi>{guardian}</bdi>)} <bdi>{file}</bdi>{" "}
      {/* Hidden during long work, since a shuffle that is interrupted starts over. */}
      {!page.task.value && (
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
}

export function Attend({ page }: { page: PageState }): JSX.Element {
  const question = page.question.value;
  const stopped = page.failure.value !== undefined;
  // A report from before the failure may no longer be true.
  const report = stopped ? undefined : page.report.value;
  if (report && question)
    return (
      <>
        <Review {...question} report={report} />
        <BoardCopy page={page} />
      </>
    );
  const headline = stopped ? words.stopped : report ? en.headlines[report.stage] : words.working;
  const next = report && describe(en, report.next);
  const clocksDisagree = report?.stage === "clocks-disagree";
  return (
    <>
      <Heading key={headline}>{headline}</Heading>
      <FailureAlert page={page} />
      {clocksDisagree ? <Alert occurrence={report}>{next}</Alert> : <p aria-live="polite">{next}</p>}
      <Warnings warnings={page.report.value?.warnings ?? []} />
      <Activity page={page} />
      {!page.busy.value && report?.stage !== "counted" && (
        <p>
          <button type="button" onClick={() => void page.attend()}>
            {stopped || clocksDisagree ? words.retry : words.again}
          </button>
        </p>
      )}
      {report?.card && <Card card={report.card} />}
      {report && <Result report={report} />}
      {report?.signed && <BoardCopy page={page} />}
      {report && <Guardians report={report} />}
      {!report?.signed && <BoardCopy page={page} />}
      <KeyInUse page={page} />
    </>
  );
}
