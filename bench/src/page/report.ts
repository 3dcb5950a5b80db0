import { en as words } from "@ostrakon/locales/bench";
import type { Settings, SuiteName } from "../suites/suite.js";
import { median, type Row } from "./measure.js";

export function deviceDetails(): Record<string, string> {
  const { userAgent, hardwareConcurrency, deviceMemory } = navigator as Navigator & { deviceMemory?: number };
  return {
    Browser: userAgent,
    Cores: String(hardwareConcurrency),
    Memory: deviceMemory ? words.device.memory({ gigabytes: deviceMemory }) : words.device.notTold,
    Screen: `${screen.width} × ${screen.height}`,
    WebAssembly: typeof WebAssembly === "object" ? "on" : "off",
    Clock: crossOriginIsolated ? words.device.fineClock : words.device.coarseClock,
  };
}

export interface Report {
  readonly suite: SuiteName;
  readonly date: string;
  /** Unless it is `finished`, some of the cases in the settings have no row. */
  readonly state: "running" | "finished" | "cancelled" | "stopped";
  readonly settings: Settings;
  readonly rows: readonly Row[];
}

const figuresOf = ({ samples, ...row }: Row): Record<string, string | number | undefined> => ({
  ...row,
  runs: samples.length,
  medianMs: samples.length > 0 ? median(samples) : undefined,
  minMs: samples.at(0),
  maxMs: samples.at(-1),
});

export function toJson({ rows, ...report }: Report): string {
  const results = rows.map((row) => ({ ...figuresOf(row), samplesMs: row.samples }));
  return `${JSON.stringify({ ...report, device: deviceDetails(), results }, undefined, 2)}\n`;
}

/** A spreadsheet would run text that begins like a formula. */
const cell = (value: string | number = ""): string =>
  typeof value === "number" ? String(value) : `"${value.replace(/^[=+\-@\t\r]/, "'$&").replaceAll('"', '""')}"`;

/** Every line carries the settings and the device, so that files from several devices can be joined. */
export function toCsv({ rows, settings, ...report }: Report): string {
  const setUp = Object.fromEntries(Object.entries(settings).map(([name, value]) => [`setting ${name}`, value]));
  const records = rows.map((row) => ({ ...figuresOf(row), ...report, ...setUp, ...deviceDetails() }));
  const lines = [Object.keys(records[0]), ...records.map((record) => Object.values(record))];
  return `\ufeff${lines.map((line) => line.map((value) => cell(value)).join()).join("\r\n")}\r\n`;
}
