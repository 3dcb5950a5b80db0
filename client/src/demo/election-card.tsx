import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { en as words } from "@ostrakon/locales/demo";
import { isShuffled, tallyOf } from "@ostrakon/protocol";
import { ResultChart } from "../ui/result-chart.js";
import { fillSlot, SLOT } from "../ui/slot.js";
import { translate } from "../ui/translated.js";
import type { DemoElection } from "./api.js";

function SampleVoters({ voters, booth }: DemoElection): JSX.Element {
  return (
    <table class="voters">
      <thead>
        <tr>
          <th scope="col">{words.voters.code}</th>
          <th scope="col" class="end">
            <a href={booth} target="_blank" rel="noreferrer">
              {words.voters.typeCode}
            </a>
          </th>
        </tr>
      </thead>
      <tbody>
        {voters.map(({ code, link, voted, sheet }, i) => (
          <tr key={code}>
            <td>
              <code>{code}</code> {voted && <span class="badge good">{words.voters.voted}</span>}
            </td>
            <td class="end">
              {sheet && (
                <a class="apart" href={sheet} target="_blank" rel="noreferrer">
                  {words.voters.sheet}
                  <span class="unseen"> {words.voters.sheetOf({ voter: i + 1 })}</span>
                </a>
              )}
              <a class="button" href={link} target="_blank" rel="noreferrer">
                {words.voters.vote}
                <span class="unseen"> {words.voters.voteAs({ voter: i + 1 })}</span>
              </a>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Result({ manifest, result }: Required<Pick<DemoElection, "manifest" | "result">>): JSX.Element {
  const { findings, invalid, quorum, command, download } = result;
  const guardians = { quorum: quorum.map(String), count: manifest.guardians.count };
  const isSummed = manifest.contests.every((contest) => !isShuffled(manifest, contest));
  const isMixed = manifest.contests.every((contest) => tallyOf(manifest, contest) === "shuffled");
  const manner = isSummed ? "summed" : isMixed ? "shuffled" : "both";
  return (
    <>
      <p role="status">{words.result[manner]({ ...guardians, invalid: invalid ?? 0 })}</p>
      {manifest.contests.map((contest) => (
        <ResultChart key={contest.id} manifest={manifest} contest={contest} findings={findings} />
      ))}
      <h3>{words.result.check}</h3>
      <p>{words.result.runCommand}</p>
      <p class="notice">
        <code>
          {command}
          {invalid !== undefined && " --csv ballots.csv"}
        </code>
      </p>
      <p>{fillSlot(words.result.download({ link: SLOT }), <a href={download}>{words.result.downloadLink}</a>)}</p>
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
        <span class={open ? "badge good" : "badge"}>{open ? words.open : words.closed}</span>
      </h2>
      {manifest.description && <p class="soft">{translate(manifest, manifest.description)}</p>}
      {open && <SampleVoters {...election} />}
      <p class="turnout">{words.turnout({ turnout, voters: voters.length })}</p>
      {result ? (
        <Result manifest={manifest} result={result} />
      ) : (
        <div class="actions">
          {/* Closing cannot be undone, so the button is not highlighted until somebody has voted. */}
          <button type="button" class={turnout > 0 ? "main" : undefined} disabled={counting.value} onClick={close}>
            {counting.value ? words.counting : words.count}
          </button>
        </div>
      )}
    </section>
  );
}
