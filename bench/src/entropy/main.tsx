import { signal } from "@preact/signals";
import { render, type JSX } from "preact";
import { download } from "@ostrakon/client/look/download";
import { Facts, Frame } from "@ostrakon/client/look/frame";
import { collectEntropy, REQUIRED_ENTROPY_BITS } from "@ostrakon/prng";
import { ENTROPY_PAGE, Navigation } from "../page/navigation.js";
import { deviceDetails } from "../page/report.js";
import { formatMs } from "../page/table.js";
import { toCsv, toJson } from "./report.js";
import { SourceTable } from "./source-table.js";
import { EMPTY_TALLY, startTally } from "./tally.js";

const EXPORTS = [
  { label: "Export JSON", file: "entropy.json", type: "application/json", write: toJson },
  { label: "Export CSV", file: "entropy.csv", type: "text/csv", write: toCsv },
];

const tally = signal(EMPTY_TALLY);
let stopCollecting: (() => void) | undefined;

function restart(): void {
  stopCollecting?.();
  const count = startTally(() => performance.now());
  stopCollecting = collectEntropy((event) => (tally.value = count(event)));
}

function Progress(): JSX.Element {
  const { bitsFromEvents, ready } = tally.value;
  return (
    <>
      <p role="status">
        {ready ? `Ready after ${formatMs(ready.afterMs)}.` : "Not ready yet. Move the pointer, scroll, touch or type."}
      </p>
      <progress aria-label="Bits from events" max={REQUIRED_ENTROPY_BITS} value={bitsFromEvents} />
      <Facts
        facts={[
          ["Estimated bits", `${bitsFromEvents}, with ${REQUIRED_ENTROPY_BITS} needed`],
          ["First output", ready ? <code>{ready.firstBytes}</code> : "refused so far"],
        ]}
      />
    </>
  );
}

/** A phone shows its keyboard only for a field. */
function TypingField(): JSX.Element {
  return (
    <div class="field">
      <label for="typing">Type here</label>
      <p id="typing-hint" class="soft">
        Only the timing of a key is used. What you type is neither shown nor kept.
      </p>
      <input
        id="typing"
        type="text"
        aria-describedby="typing-hint"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        // Cancelling the input instead would let a phone keyboard's composed text through.
        onInput={({ currentTarget }) => (currentTarget.value = "")}
      />
    </div>
  );
}

function Actions(): JSX.Element {
  return (
    <div class="actions">
      <button type="button" onClick={restart}>
        Reset
      </button>
      {EXPORTS.map(({ label, file, type, write }) => (
        <button
          key={file}
          type="button"
          onClick={() => {
            download(file, type, write(tally.value));
          }}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

const Sources = (): JSX.Element => <SourceTable sources={tally.value.sources} />;

restart();
render(
  <Frame name="Ostrakon benchmarks" wide>
    <Navigation current={ENTROPY_PAGE.file} />
    <h1>{ENTROPY_PAGE.title}</h1>
    <p>
      The booth's collectors, feeding a Fortuna accumulator. In the booth, <code>getRandomValues</code> makes it ready
      at once. Here that source is held back, to show how long a browser without it would wait.
    </p>
    <div class="columns">
      <section class="card">
        <h2>From events alone</h2>
        <Progress />
        <Actions />
        <TypingField />
      </section>
      <section class="card">
        <h2>By source</h2>
        <Sources />
        <p class="soft">
          The bits are cautious estimates, not measurements. A scripted event, a held key and a repeated or empty
          reading earn none.
        </p>
      </section>
    </div>
    <section class="card">
      <h2>This device</h2>
      <Facts facts={Object.entries(deviceDetails())} />
    </section>
  </Frame>,
  document.body,
);
