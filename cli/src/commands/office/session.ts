/** What the officer's commands share: calling the office service, and printing what it gives. */
import type { Engine } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { en } from "@ostrakon/locales/office";
import { Office, OfficeError, type OfficeOptions } from "@ostrakon/office";
import { certificatePolicyOf, traitsOf, type CertificatePolicy, type Manifest } from "@ostrakon/protocol";
import { httpTransport } from "@ostrakon/transport/http";
import { UsageError } from "../../errors.js";
import { printJson, type JsonFlags } from "../../json-output.js";
import { printable } from "../../terminal/printable.js";
import { TaskBar } from "../../terminal/progress.js";
import { explainWithAdvice, officeFlagFor, suggesterFor, type Suggest } from "./advice.js";

export interface OfficeFlags extends JsonFlags {
  readonly office: string;
  /** As with `json`, standard output is then for a program. */
  readonly csv?: boolean;
}

/** Lines, of which those that are false or undefined are left out. */
export type Paragraph = readonly (string | false | undefined)[];

/** What a command needs to put its result into words. */
export interface View {
  readonly manifest: Manifest;
  /** Undefined where voters have codes. */
  readonly certificates: CertificatePolicy | undefined;
  /** Whether voters need sheets with return codes. */
  readonly hasSheets: boolean;
  readonly suggest: Suggest;
  /** Each line may hold users' text. An indented line stays indented. */
  readonly print: (...paragraphs: Paragraph[]) => void;
}

/**
 * Makes one call of the service, shows its progress and its warnings, and adds advice to its failure. With `printText` it
 * prints the result too. A person sees that before the board is copied, so an interruption cannot make a step look undone.
 */
export async function callOffice<T extends object>(
  flags: OfficeFlags,
  call: (office: Office, showProgress: NonNullable<OfficeOptions["onProgress"]>) => Promise<T>,
  printText?: (result: T) => void | Promise<void>,
): Promise<T> {
  const { office: folder, json } = flags;
  const suggest = suggesterFor(folder);
  let updateCopy: (() => Promise<unknown>) | undefined;
  const bar = new TaskBar();
  let engine: Promise<Engine> | undefined;
  const onProgress: OfficeOptions["onProgress"] = ({ task, done, total }) => {
    bar.update(en.tasks[task], done, total);
  };
  const office = new Office({
    folder,
    transport: httpTransport(fetch),
    getEngine: () => (engine ??= createEngine()),
    deferCopy: printText && !json ? (update) => (updateCopy = update) : undefined,
    onProgress,
    onWarning(warning) {
      bar.end();
      console.error(`Warning: ${explainWithAdvice(warning, suggest)}`);
    },
  });
  try {
    const result = await call(office, onProgress);
    bar.end();
    if (printText) await (json ? printJson : printText)(result);
    await updateCopy?.();
    return result;
  } catch (error) {
    throw error instanceof OfficeError
      ? new UsageError(explainWithAdvice(error.problem, suggest), error.problem)
      : error;
  } finally {
    bar.end();
    await office.release();
    // The engine's workers would keep the process alive.
    await (await engine)?.close();
  }
}

const traitsIn = (manifest: Manifest): Pick<View, "manifest" | "certificates" | "hasSheets"> => ({
  manifest,
  certificates: certificatePolicyOf(manifest),
  hasSheets: traitsOf(manifest).hasReturnCodes,
});

/** The view after a draft has changed the manifest. */
export const withManifest = (view: View, manifest: Manifest): View => ({ ...view, ...traitsIn(manifest) });

/** It first says which election this is, for an officer who has several folders. */
export async function openView(flags: OfficeFlags, office?: Office): Promise<View> {
  const manifest = await (office?.readManifest() ?? callOffice(flags, (own) => own.readManifest()));
  const title = manifest.title[manifest.languages[0]];
  if (!flags.json && !flags.csv) console.log(`${printable(`Election: "${title}", in the folder ${flags.office}`)}\n`);
  const flag = officeFlagFor(flags.office);
  // `printable` would change the spaces in the folder's name, and so name another folder.
  const clean = (text: string): string => (flag ? text.split(flag).map(printable).join(flag) : printable(text));
  const lineOf = (text: string): string => (text.startsWith("  ") ? `  ${clean(text.trimStart())}` : clean(text));
  return {
    ...traitsIn(manifest),
    suggest: suggesterFor(flags.office),
    print(...paragraphs) {
      const texts = paragraphs.map((lines) => lines.flatMap((text) => (text ? lineOf(text) : [])).join("\n"));
      console.log(texts.filter(Boolean).join("\n\n"));
    },
  };
}

/** The usual command: one call of the service, whose result is printed as JSON or by `printText`. */
export async function runInOffice<T extends object>(
  flags: OfficeFlags,
  call: (office: Office, view: View) => Promise<T>,
  printText: (result: T, view: View) => void | Promise<void>,
): Promise<void> {
  let view: View;
  await callOffice(
    flags,
    async (office) => call(office, (view = await openView(flags, office))),
    (result) => printText(result, view),
  );
}

export const MAX_SHOWN = 20;

/** A heading, and below it the first few of `items`. Without items there is no heading. `total` counts any that were cut off too. */
export const listUnder = (heading: string, items: readonly string[], total = items.length): Paragraph => [
  items.length > 0 && heading,
  ...items.slice(0, MAX_SHOWN).map((item) => `  ${item}`),
  total > MAX_SHOWN && `  and ${total - MAX_SHOWN} more`,
];
