import type { JSX } from "preact";
import { receiptFile } from "@ostrakon/protocol/verification";
import { download } from "../../ui/download.js";
import { Facts } from "../../ui/facts.js";
import { Tracker } from "../../ui/hash.js";
import { WhatIsPublished } from "../parts/loaded.js";
import { voteStatusIn } from "../statements.js";
import { formatTime, words } from "../words.js";
import type { ScreenProps } from "./props.js";
import { publicPageOf } from "./public-page.js";

/** The receipt of the vote that counts, if there is one. Its entry is the ballot's, as on the public page. */
export function ReceiptCard({ booth, manifest }: ScreenProps): JSX.Element | null {
  const status = voteStatusIn(booth.state);
  if (!status || !("vote" in status)) return null;
  const { ballot, counted } = status.vote;
  const link = publicPageOf(manifest, ballot.tracker);
  const save = (): void => {
    download("receipt.json", "application/json", receiptFile(counted, link));
  };
  return (
    <section class="card receipt">
      <h2>{words.receipt}</h2>
      <p class="soft">{words.receiptDetail}</p>
      <WhatIsPublished booth={booth} manifest={manifest} />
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
