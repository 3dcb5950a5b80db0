import { signal } from "@preact/signals";
import { render, type JSX, type TargetedEvent } from "preact";
import { en as words } from "@ostrakon/locales/bench";
import type { Settings, SuiteName } from "../suites/suite.js";
import { Fields, settingsOf } from "./form.js";
import { ExportButton, Layout } from "./layout.js";
import { LineChart } from "./line-chart.js";
import { measure, type Listener } from "./measure.js";
import { PAGES } from "./pages.js";
import { toCsv, toJson, type Report } from "./report.js";
import { startSession } from "./session.js";
import { ResultTable } from "./table.js";

const suite = document.body.dataset.suite as SuiteName;
const page = PAGES[suite];
const report = signal<Report | undefined>(undefined);
const running = signal<AbortController | undefined>(undefined);
const progress = signal({ share: 0, text: "" });
const failure = signal("");

function endingOf({ state, rows }: Report): string {
  if (state !== "finished") return state === "cancelled" ? words.progress.cancelled : "";
  const cases = new Set(rows.map(({ contender, work }) => `${contender}: ${work}`)).size;
  const failed = rows.filter(({ samples }) => samples.length === 0).length;
  if (failed === 0) return words.progress.done;
  return failed === cases ? words.progress.allFailed : words.progress.someFailed({ failed, cases });
}

async function run(settings: Settings): Promise<void> {
  const control = new AbortController();
  let current: Report = { suite, date: new Date().toISOString(), state: "running", settings, rows: [] };
  [running.value, report.value, failure.value] = [control, undefined, ""];
  progress.value = { share: 0, text: words.progress.starting };
  const listener: Listener = {
    progress: (done, total, doing) =>
      (progress.value = { share: done / total, text: words.progress.measuring({ doing }) }),
    rows: (rows) => (report.value = current = { ...current, rows: [...current.rows, ...rows] }),
  };
  await measure(suite, settings, listener, control.signal).catch(
    (error: unknown) => (failure.value = (error as Error).message),
  );
  current = { ...current, state: control.signal.aborted ? "cancelled" : failure.peek() ? "stopped" : "finished" };
  if (current.rows.length > 0) report.value = current;
  running.value = undefined;
  progress.value = { share: 1, text: endingOf(current) };
}

function Controls(): JSX.Element {
  const control = running.value;
  return (
    <>
      <div class="actions">
        <button type="submit" class="main" disabled={control !== undefined}>
          {words.run}
        </button>
        {control && (
          <button
            type="button"
            onClick={() => {
              control.abort();
            }}
          >
            {words.cancel}
          </button>
        )}
        <span role="status">{progress.value.text}</span>
      </div>
      {control && <progress aria-label={words.progress.label} value={progress.value.share} />}
      {failure.value && (
        <p class="notice problem" role="alert">
          {failure.value}
        </p>
      )}
    </>
  );
}

function Results(): JSX.Element | null {
  const shown = report.value;
  if (!shown) return null;
  return (
    <section class="card">
      <h2>{shown.state === "finished" ? words.results.title : words.results.incomplete}</h2>
      {typeof shown.rows[0].work === "number" && <LineChart rows={shown.rows} work={page.work} />}
      <ResultTable rows={shown.rows} work={page.work} />
      <div class="actions">
        <ExportButton name={suite} format="json" write={() => toJson(shown)} />
        <ExportButton name={suite} format="csv" write={() => toCsv(shown)} />
      </div>
    </section>
  );
}

function submit(event: TargetedEvent<HTMLFormElement>): void {
  event.preventDefault();
  void run(settingsOf(event.currentTarget, page.fields));
}

render(
  <Layout page={page}>
    <p>{page.about}</p>
    <p class="soft">{words.method}</p>
    <form class="card" onSubmit={submit}>
      <Fields fields={page.fields} />
      <Controls />
    </form>
    <Results />
  </Layout>,
  document.body,
);

// The headless runner takes one sample at a time, so that it can run GMP in between.
Object.assign(window, { startSession });
