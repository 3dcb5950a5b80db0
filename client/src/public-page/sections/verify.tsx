import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { counted } from "@ostrakon/intl";
import { statementOf } from "../verification/statement.js";
import { Card, FileButton, Finding, Time, type SectionProps } from "./parts.js";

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
    <Card id="verify" title="Verify the election" only="screen">
      <p>
        {report.counts
          ? "You need not take the ballot box's word. Your browser can check the whole record, from the first key to the result."
          : "There is no result yet, but your browser can check everything on the board so far."}{" "}
        It downloads {counted(report.entries, "entry", "entries")}, which takes a while in a large election.
      </p>
      <div class="actions">
        {/* It stays in place while the check runs, so that a second tap does not land on Cancel. */}
        <button type="button" class="main" aria-disabled={running} onClick={() => void page.verify()}>
          Verify
        </button>
        <a href={page.recordUrl} download>
          Download the record
        </a>
        {!running && <FileButton label="Verify a saved record" onFile={(file) => page.verify(file)} />}
      </div>
      {running && (
        <div>
          <progress aria-labelledby="verify" value={stage.share} />
          <p class="soft">
            {counted(stage.entries, "entry", "entries")} checked.{" "}
            {stage.entries > closedAt && "Now come the guardians' proofs, which can take longer than all the ballots. "}
            {stage.task && `${stage.task.name}: ${Math.floor(100 * stage.task.share)}%. `}
            Keep this page open.
          </p>
          <button type="button" onClick={cancel}>
            Cancel
          </button>
        </div>
      )}
      <div role="status" tabIndex={-1} ref={status}>
        {statement && <Finding {...statement} />}
      </div>
      {earlier && (
        <Finding {...earlier} headline={`Earlier check: ${earlier.headline}`}>
          <p class="soft small">
            Checked on <Time manifest={manifest} instant={verdict.finished} />.
          </p>
        </Finding>
      )}
      {exposed && verdict?.name !== "checked" && (
        <Finding
          tone="bad"
          headline="A receipt that the ballot box signed contradicts its board."
          details={["Keep the receipt, and show it to the election's office and guardians."]}
        />
      )}
      <p class="soft small">
        This page comes from the ballot box too. For a check that owes it nothing, download the record and run{" "}
        <code>ostrakon verify</code> on it.
      </p>
    </Card>
  );
}
