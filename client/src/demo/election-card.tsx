import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { ResultChart } from "../ui/result-chart.js";
import { translate } from "../ui/translated.js";
import type { DemoElection } from "./api.js";

function SampleVoters({ voters, booth }: DemoElection): JSX.Element {
  return (
    <table class="voters">
      <thead>
        <tr>
          <th scope="col">Sample voting code</th>
          <th scope="col" class="end">
            <a href={booth} target="_blank" rel="noreferrer">
              Type one in
            </a>
          </th>
        </tr>
      </thead>
      <tbody>
        {voters.map(({ code, link, voted, sheet }, i) => (
          <tr key={code}>
            <td>
              <code>{code}</code> {voted && <span class="badge good">Voted</span>}
            </td>
            <td class="end">
              {sheet && (
                <a class="apart" href={sheet} target="_blank" rel="noreferrer">
                  Code sheet<span class="unseen"> of voter {i + 1}</span>
                </a>
              )}
              <a class="button" href={link} target="_blank" rel="noreferrer">
                Vote<span class="unseen"> as voter {i + 1}</span>
              </a>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Result({ manifest, result }: Required<Pick<DemoElection, "manifest" | "result">>): JSX.Element {
  const { counts, groups, invalid, quorum, command, download } = result;
  return (
    <>
      <p role="status">
        Guardians {quorum.join(" and ")} of {manifest.guardians.count} checked the board
        {invalid === undefined
          ? " and decrypted the sums. No single ballot was opened."
          : `, shuffled the ballots in turn and decrypted them. Invalid ballots: ${invalid}.`}
      </p>
      {manifest.contests.map((contest) => (
        <ResultChart key={contest.id} manifest={manifest} contest={contest} counts={counts} groups={groups} />
      ))}
      <h3>Check it yourself</h3>
      <p>While the demo runs, in a second terminal on the same machine:</p>
      <p class="notice">
        <code>
          {command}
          {invalid !== undefined && " --csv ballots.csv"}
        </code>
      </p>
      <p>
        Or <a href={download}>download the record</a> and give the command that file.
      </p>
    </>
  );
}

export function ElectionCard({ election, count }: { election: DemoElection; count: () => Promise<void> }): JSX.Element {
  const { manifest, voters, open, result } = election;
  const turnout = voters.filter(({ voted }) => voted).length;
  const counting = useSignal(false);
  const close = (): void => {
    counting.value = true;
    void count().finally(() => (counting.value = false));
  };
  return (
    <section class="card" aria-labelledby={manifest.id}>
      <h2 id={manifest.id}>
        {translate(manifest, manifest.title)}{" "}
        <span class={open ? "badge good" : "badge"}>{open ? "Open" : "Closed"}</span>
      </h2>
      {manifest.description && <p class="soft">{translate(manifest, manifest.description)}</p>}
      {open && <SampleVoters {...election} />}
      <p class="turnout">
        {turnout} of {voters.length} have voted.
      </p>
      {result ? (
        <Result manifest={manifest} result={result} />
      ) : (
        <div class="actions">
          {/* Until somebody has voted, this is not the next step, and it cannot be undone. */}
          <button type="button" class={turnout > 0 ? "main" : undefined} disabled={counting.value} onClick={close}>
            {counting.value ? "The guardians are decrypting…" : "Close the election and count"}
          </button>
        </div>
      )}
    </section>
  );
}
