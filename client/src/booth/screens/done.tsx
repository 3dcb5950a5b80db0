import type { JSX } from "preact";
import type { Receipt } from "@ostrakon/protocol";
import { download } from "../../look/download.js";
import { Facts } from "../../look/frame.js";
import { timeIn, words } from "../words.js";
import { Heading, Tracker, type ScreenProps } from "./parts.js";
import { TrialWork } from "./trial.js";

export function Done({ booth, manifest, receipt }: ScreenProps & { receipt: Receipt }): JSX.Element {
  const work = booth.sealed.value?.work;
  const finalisationCode = booth.finalisationCode.value;
  const save = (): void => {
    download(
      "receipt.json",
      "application/json",
      `${JSON.stringify({ election: manifest.id, receipt }, undefined, 2)}\n`,
    );
  };
  return (
    <>
      <div class="success">
        <Heading>{words.done}</Heading>
        <p>{finalisationCode ? words.doneWithCode : words.doneDetail}</p>
      </div>
      {finalisationCode && (
        <section class="card">
          <h2>{words.finalisation}</h2>
          <p>
            <code class="large" dir="ltr">
              {finalisationCode.replace(/^\d{4}/, "$& ")}
            </code>
          </p>
          <p>{words.finalisationDetail}</p>
        </section>
      )}
      <section class="card">
        <h2>{words.receipt}</h2>
        <p class="soft">{words.receiptDetail}</p>
        <Facts
          facts={[
            [words.tracker, <Tracker key="tracker" tracker={receipt.tracker ?? ""} />],
            [words.storedAt, timeIn(manifest.timezone, receipt.time)],
            [words.entry, receipt.position],
          ]}
        />
        <div class="actions">
          <button type="button" onClick={save}>
            {words.save}
          </button>
          <button
            type="button"
            class="plain"
            onClick={() => {
              print();
            }}
          >
            {words.print}
          </button>
        </div>
      </section>
      {manifest.trial && work && <TrialWork work={work} servers={manifest.expServers.length} />}
    </>
  );
}
