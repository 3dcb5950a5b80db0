import type { JSX } from "preact";
import { receiptFile } from "@ostrakon/protocol";
import { download } from "../../ui/download.js";
import { Facts } from "../../ui/facts.js";
import { Tracker } from "../../ui/hash.js";
import { standingIn } from "../statements.js";
import { formatTime, words } from "../words.js";
import type { ScreenProps } from "./parts.js";
import { publicPageOf } from "./public-page.js";

/** Of the vote that counts, if one does. It shows the ballot's entry, as the public page does. */
export function ReceiptCard({ booth, manifest }: ScreenProps): JSX.Element | null {
  const standing = standingIn(booth.state);
  if (!standing || !("vote" in standing)) return null;
  const { ballot, counted } = standing.vote;
  const link = publicPageOf(manifest, ballot.tracker);
  const save = (): void => {
    download("receipt.json", "application/json", receiptFile(counted, link));
  };
  return (
    <section class="card receipt">
      <h2>{words.receipt}</h2>
      <p class="soft">{words.receiptDetail}</p>
      <Facts
        facts={[
          [words.tracker, <Tracker key="tracker" tracker={ballot.tracker ?? ""} />],
          [words.storedAt, formatTime(ballot.time, manifest.timezone)],
          [words.entry, ballot.position],
        ]}
      />
      <div class="actions">
        <button type="button" onClick={save}>
          {words.save}
        </button>
        <button
          type="button"
          onClick={() => {
            print();
          }}
        >
          {words.print}
        </button>
      </div>
      <p class="print-only">
        {words.findBallotAt}{" "}
        <a href={link} dir="ltr">
          {link}
        </a>
      </p>
      <p class="screen-only">
        {/* A finalisation code or a choice on this screen would not come back, so the link must not replace it. */}
        <a href={link} target="_blank" rel="noreferrer">
          {words.findBallot}
        </a>
      </p>
    </section>
  );
}
