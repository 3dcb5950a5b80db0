import type { JSX } from "preact";
import { en as words } from "@ostrakon/locales/bench";
import { ENTROPY_ESTIMATES } from "@ostrakon/prng";
import { WITHHELD, type SourceCount } from "./tally.js";

/** A row for each source, in a fixed order, with a bar to the scale of the richest. */
export function SourceTable({ sources }: { sources: readonly SourceCount[] }): JSX.Element {
  const most = Math.max(1, ...sources.filter(({ source }) => source !== WITHHELD).map(({ bits }) => bits));
  return (
    <table class="sources" aria-label={words.entropy.table}>
      <thead>
        <tr>
          <th scope="col">{words.entropy.source}</th>
          <th scope="col" class="number if-room">
            {words.entropy.bitsEach}
          </th>
          <th scope="col" class="number">
            {words.entropy.events}
          </th>
          <th scope="col" class="number">
            {words.entropy.bits}
          </th>
        </tr>
      </thead>
      <tbody>
        {sources.map(({ source, events, bits }) => (
          <tr key={source} class={events === 0 ? "soft" : undefined}>
            <th scope="row">
              {source}
              {source === WITHHELD ? (
                <div class="soft">{words.entropy.heldBack}</div>
              ) : (
                <div class="bar won" style={{ inlineSize: `${(100 * bits) / most}%` }} />
              )}
            </th>
            <td class="number if-room">{ENTROPY_ESTIMATES[source]}</td>
            <td class="number">{events}</td>
            <td class="number">{bits}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
