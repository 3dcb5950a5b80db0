import { signal } from "@preact/signals";
import { render, type JSX } from "preact";
import { Facts } from "@ostrakon/client/ui/facts";
import { Field } from "@ostrakon/client/ui/form";
import { fillSlot, SLOT } from "@ostrakon/client/ui/slot";
import { en as words } from "@ostrakon/locales/bench";
import { collectEntropy, REQUIRED_ENTROPY_BITS } from "@ostrakon/prng";
import { ExportButton, Layout } from "../page/layout.js";
import { ENTROPY_PAGE } from "../page/navigation.js";
import { formatMs } from "../page/table.js";
import { toCsv, toJson } from "./report.js";
import { SourceTable } from "./source-table.js";
import { EMPTY_TALLY, startTally, WITHHELD } from "./tally.js";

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
      <p role="status">{ready ? words.entropy.ready({ time: formatMs(ready.afterMs) }) : words.entropy.notReady}</p>
      <progress aria-label={words.entropy.progress} max={REQUIRED_ENTROPY_BITS} value={bitsFromEvents} />
      <Facts
        facts={[
          [words.entropy.estimate, words.entropy.bitsSoFar({ bits: bitsFromEvents, needed: REQUIRED_ENTROPY_BITS })],
          [words.entropy.firstOutput, ready ? <code>{ready.firstBytes}</code> : words.entropy.refused],
        ]}
      />
    </>
  );
}

/** A phone shows its keyboard only for a field. */
function TypingField(): JSX.Element {
  return (
    <Field
      id="typing"
      label={words.entropy.typing}
      hint={words.entropy.typingHint}
      type="text"
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      // Cancelling the input instead would let a phone keyboard's composed text through.
      onInput={({ currentTarget }) => (currentTarget.value = "")}
    />
  );
}

function Actions(): JSX.Element {
  return (
    <div class="actions">
      <button type="button" onClick={restart}>
        {words.entropy.reset}
      </button>
      <ExportButton name="entropy" format="json" write={() => toJson(tally.value)} />
      <ExportButton name="entropy" format="csv" write={() => toCsv(tally.value)} />
    </div>
  );
}

const Sources = (): JSX.Element => <SourceTable sources={tally.value.sources} />;

restart();
render(
  <Layout page={ENTROPY_PAGE}>
    <p>{fillSlot(words.entropy.about({ source: SLOT }), <code>{WITHHELD}</code>)}</p>
    <div class="columns">
      <section class="card">
        <h2>{words.entropy.fromEvents}</h2>
        <Progress />
        <Actions />
        <TypingField />
      </section>
      <section class="card">
        <h2>{words.entropy.bySource}</h2>
        <Sources />
        <p class="soft">{words.entropy.caution}</p>
      </section>
    </div>
  </Layout>,
  document.body,
);
