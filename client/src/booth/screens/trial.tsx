/** What the booth shows only in a demo or a rehearsal. It is for developers, and only in English. */
import type { JSX } from "preact";
import type { OutsourceReport } from "@ostrakon/crypto-lib";
import { en as words } from "@ostrakon/locales/trial";
import { Facts } from "../../ui/facts.js";
import type { Switches, WorkReport } from "../session/api.js";
import type { ScreenProps } from "./props.js";

const KERNELS: readonly Switches["kernel"][] = ["auto", "wasm-fma", "wasm-simd", "bigint", "jsbn"];

export function TrialSwitches({ booth, manifest }: ScreenProps): JSX.Element {
  const { switches } = booth;
  const menu = (name: keyof Switches, label: string, options: readonly (readonly string[])[]): JSX.Element => (
    <div class="field">
      <label for={name}>{label}</label>
      <select
        id={name}
        value={switches.value[name]}
        onChange={({ currentTarget }) => (switches.value = { ...switches.value, [name]: currentTarget.value })}
      >
        {options.map(([value, text = value]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
  return (
    <section class="trial switches" lang="en" dir="ltr">
      <h2>{words.switches}</h2>
      {manifest.expServers.length > 0 && menu("when", words.whereToCompute, Object.entries(words.places))}
      {menu(
        "kernel",
        words.kernel,
        KERNELS.map((kernel) => [kernel]),
      )}
    </section>
  );
}

const rounded = (ms: number): { ms: number } => ({ ms: Math.round(ms) });

function explain({ reason, predicted }: OutsourceReport): string {
  const here = predicted && words.predictedHere(rounded(predicted.localMs));
  const there = predicted?.serversMs !== undefined && words.predictedWithServers(rounded(predicted.serversMs));
  return [reason, here, there].filter(Boolean).join(", ");
}

export function TrialWork({ work, servers }: { work: WorkReport; servers: number }): JSX.Element {
  const { kernel, workers, powers, outsourcing, prepareMs, sealMs } = work;
  const { outsourced = 0, faults = [] } = outsourcing ?? {};
  const facts: [string, string][] = [
    [words.powers, String(powers)],
    [words.where, words.place({ outsourced, servers })],
    [words.why, outsourcing ? explain(outsourcing) : words.noServers],
    [words.kernel, kernel],
    [words.workers, String(workers)],
    [words.preparing, words.duration(rounded(prepareMs))],
    [words.sealing, words.duration(rounded(sealMs))],
    ...faults.map(({ server = words.someServer, message }): [string, string] => [server, message]),
  ];
  return (
    <section class="trial" lang="en" dir="ltr" aria-labelledby="work">
      <h2 id="work">{words.work}</h2>
      <Facts facts={facts} />
    </section>
  );
}
