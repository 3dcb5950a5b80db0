import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { en } from "@ostrakon/locales/public";
import { fillSlot, SLOT } from "../../ui/slot.js";
import { statementOf } from "../verification/statement.js";
import { Card, FileButton, StatementBox, Time, type SectionProps } from "./parts.js";

const words = en.verify;

export function Verify({ page, shown: { manifest, report } }: SectionProps): JSX.Element {
  const { verification, lookUp } = page;
  const stage = verification.stage.value;
  const running = stage.name === "running";
  const [verdict, exposed] = [verification.verdict.value, lookUp.exposed.value];
  const statement = statementOf(stage, report, exposed);
  const earlier = verdict && verdict !== stage && statementOf(verdict, report, exposed);
  const closedAt = report.changes.find(({ kind }) => kind === "close")?.position ?? Infinity;
  const status = useRef<HTMLDivElement>(null);
  const cancel = (): void => {
    verification.cancel();
    // The button is about to go, and would take the keyboard's focus with it.
    status.current?.focus();
  };
  return (
    <Card id="verify" title={words.title} only="screen">
      <p>
        {report.counts ? words.withResult : report.phase === "cancelled" ? words.withCancellation : words.withoutResult}{" "}
        {words.size(report)}
      </p>
      <div class="actions">
        {/* This button stays in place while the check runs, so that a second tap does not land on Cancel. */}
        <button type="button" class="main" aria-disabled={running} onClick={() => void page.verify()}>
          {words.start}
        </button>
        <a href={page.recordUrl} download>
          {words.download}
        </a>
        {!running && <FileButton label={words.chooseRecord} onFile={(file) => page.verify(file)} />}
      </div>
      {running && (
        <div>
          <progress aria-labelledby="verify" value={stage.share} />
          <p class="soft">
            {words.progress(stage)} {stage.entries > closedAt && `${words.guardiansProofs} `}
            {stage.shuffle && `${words.shuffle(stage.shuffle)} `}
            {words.keepOpen}
          </p>
          <button type="button" onClick={cancel}>
            {words.cancel}
          </button>
        </div>
      )}
      <div role="status" tabIndex={-1} ref={status}>
        {statement && <StatementBox {...statement} />}
      </div>
      {earlier && (
        <StatementBox {...earlier} headline={words.earlier(earlier)}>
          <p class="soft small">
            {fillSlot(words.checkedOn({ time: SLOT }), <Time manifest={manifest} instant={verdict.finished} />)}
          </p>
        </StatementBox>
      )}
      {exposed && verdict?.name !== "checked" && (
        <StatementBox tone="bad" headline={words.exposed} details={[words.exposedAdvice]} />
      )}
      <p class="soft small">{fillSlot(words.independentCheck({ command: SLOT }), <code>ostrakon verify</code>)}</p>
    </Card>
  );
}
