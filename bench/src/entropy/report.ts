import { REQUIRED_ENTROPY_BITS } from "@ostrakon/prng";
import { deviceDetails } from "../page/report.js";
import { WITHHELD, type Tally } from "./tally.js";

const rowsOf = ({ sources }: Tally) => sources.map((count) => ({ ...count, counted: count.source !== WITHHELD }));

export function toJson(tally: Tally): string {
  const report = {
    suite: "entropy",
    date: new Date().toISOString(),
    device: deviceDetails(),
    requiredBits: REQUIRED_ENTROPY_BITS,
    bitsFromEvents: tally.bitsFromEvents,
    readyAfterMs: tally.ready?.afterMs ?? null,
    sources: rowsOf(tally),
  };
  return `${JSON.stringify(report, undefined, 2)}\n`;
}

export function toCsv(tally: Tally): string {
  const rows = rowsOf(tally);
  return [Object.keys(rows[0]), ...rows.map((row) => Object.values(row))].map((line) => `${line.join()}\r\n`).join("");
}
