/** The guardian's team: its members, its elections, and where its ballot box is. */
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { GuardianReport } from "@ostrakon/guardian";
import { en } from "@ostrakon/locales/guardian";
import { en as pageWords } from "@ostrakon/locales/guardian-page";
import { formatHash } from "@ostrakon/protocol/encoding";
import { Alert } from "../../ui/focus.js";
import { Field, Form } from "../../ui/form.js";
import { fillSlot, SLOT } from "../../ui/slot.js";
import { Translated } from "../../ui/translated.js";
import type { Attendance } from "../attendance.js";
import { boxAddressIn } from "../box-address.js";
import { failureText } from "./notices.js";

export function Guardians({ report }: { report: GuardianReport }): JSX.Element | null {
  const { guardians, fingerprints, waiting } = report;
  if (guardians.length === 0) return null;
  return (
    <section class="card">
      <h2>{pageWords.guardians.heading}</h2>
      <ol class="guardians">
        {guardians.map(({ name, own, awaited }, i) => (
          <li key={i}>
            {own ? fillSlot(pageWords.guardians.own({ name: SLOT }), <bdi>{name}</bdi>) : <bdi>{name}</bdi>}{" "}
            {waiting && awaited && <span class="badge">{pageWords.guardians.awaited}</span>}
          </li>
        ))}
      </ol>
      {fingerprints && (
        <>
          <h3>{pageWords.guardians.fingerprint}</h3>
          <p>
            <code id="ceremony" class="aloud">
              {formatHash(fingerprints.ceremony)}
            </code>
          </p>
          <p class="soft">{en["compare-fingerprint"]}</p>
          {fingerprints.election && (
            <p class="soft">
              {fillSlot(en["election-fingerprint"]({ fingerprint: SLOT }), <code>{fingerprints.election}</code>)}
            </p>
          )}
        </>
      )}
    </section>
  );
}

/** What has gone wrong in the elections that are not on the screen. */
export function Troubles({ attendance }: { attendance: Attendance }): JSX.Element {
  const { elections, current, troubles } = attendance;
  return (
    <>
      {elections.value?.map(({ id, manifest }) => {
        const trouble = id === current.value ? undefined : troubles.value[id];
        const title = <Translated manifest={manifest} text={manifest.title} />;
        return (
          trouble && (
            <p key={id} class="notice problem">
              {fillSlot(pageWords.elections.trouble({ title: SLOT }), title)} {failureText(trouble)}
            </p>
          )
        );
      })}
    </>
  );
}

export function Elections({ attendance }: { attendance: Attendance }): JSX.Element | null {
  const words = pageWords.elections;
  const { current, report, task } = attendance;
  const elections = attendance.elections.value ?? [];
  if (elections.every(({ id }) => id === current.value)) return null;
  return (
    <section class="card" aria-labelledby="elections">
      <h2 id="elections">{words.heading}</h2>
      <p class="soft">{words.introduction}</p>
      <ul class="rows">
        {elections.map(({ id, manifest, phase }) => (
          <li key={id} aria-current={id === current.value}>
            {/* A shuffle that is interrupted starts over. */}
            {id === current.value || task.value ? (
              <Translated manifest={manifest} text={manifest.title} />
            ) : (
              <button type="button" class="plain" onClick={() => void attendance.attend(id)}>
                <Translated manifest={manifest} text={manifest.title} />
              </button>
            )}
            <span class="badge">
              {pageWords.phases[report.value?.manifest.id === id ? report.value.progress.phase : phase]}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function MovedBox({ attendance }: { attendance: Attendance }): JSX.Element {
  const words = pageWords.moved;
  const field = useRef<HTMLInputElement>(null);
  const refusal = useSignal<object | undefined>(undefined);
  function move(): void {
    const box = boxAddressIn(field.current?.value ?? "");
    refusal.value = box ? undefined : {};
    if (box) void attendance.moveTo(box);
  }
  return (
    <details>
      <summary>{words.heading}</summary>
      <p>{fillSlot(words.introduction({ box: SLOT }), <code>{attendance.box.value}</code>)}</p>
      <Form onSubmit={move}>
        {refusal.value && (
          <Alert id="no-address" occurrence={refusal.value}>
            {words.noAddress}
          </Alert>
        )}
        <Field
          id="box"
          label={words.address}
          hint={words.hint}
          type="url"
          invalid={refusal.value !== undefined}
          alertId="no-address"
          ref={field}
        />
        <button type="submit">{words.submit}</button>
      </Form>
    </details>
  );
}
