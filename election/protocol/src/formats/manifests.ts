import { canonicalJson } from "../encoding/canonical.js";
import { refusalOf, type Flaw } from "../encoding/flaws.js";
import { inspect, parse } from "../encoding/shapes.js";
import { findDraftFlaws } from "../manifest/draft-rules.js";
import { findFormatFlaws } from "../manifest/format-rules.js";
import type { Manifest, Manifest2 } from "../manifest/manifest.js";
import { findCodeServiceFlaw } from "../manifest/scheme-settings.js";
import { findSizeFlaws } from "../parts/sizes.js";
import { demand } from "../refusal.js";
import { manifestShape1 } from "./1/manifest.js";
import { manifestShape2 } from "./2/manifest.js";
import type { ManifestFormat } from "./format.js";

/** The format of new elections: of the manifest, and with it of the board and of every message on it. */
export const FORMAT = 2;

const MANIFEST_FORMATS: Readonly<Record<Manifest["format"], ManifestFormat>> = {
  1: { shape: manifestShape1, findFlaws: findFormatFlaws },
  2: { shape: manifestShape2, findFlaws: findFormatFlaws },
};

/**
 * The manifest of a new election, or everything that is wrong with it. Unlike `parseManifest`, this applies the draft
 * rules too, and does not ask for the code service, which is settled later.
 */
export function inspectManifest(json: unknown): { value: Manifest2 } | { flaws: Flaw[] } {
  const shaped = inspect(manifestShape2, json);
  if ("flaws" in shaped) return shaped;
  const flaws = [...findFormatFlaws(shaped.value)];
  if (flaws.length === 0) flaws.push(...findSizeFlaws(shaped.value));
  const reported = new Set(flaws.map(({ path }) => path.join()));
  flaws.push(...[...findDraftFlaws(shaped.value)].filter(({ path }) => !reported.has(path.join())));
  return flaws.length > 0 ? { flaws } : shaped;
}

export function parseManifest(json: unknown): Manifest {
  const stated = (json as { format?: unknown } | null | undefined)?.format;
  // What states no number is refused by the current format's shape.
  const version = typeof stated === "number" ? stated : FORMAT;
  const format = (MANIFEST_FORMATS as Partial<Record<number, ManifestFormat>>)[version];
  demand(
    format,
    "unknown-format",
    `The election is in format ${version}, and this version of Ostrakon reads formats up to ${FORMAT}.`,
  );
  const manifest = parse(format.shape, json, "The manifest");
  for (const flaw of format.findFlaws(manifest)) throw refusalOf("The manifest", flaw);
  // zod drops a key named __proto__, and the manifest's hash would then not cover all that was signed.
  demand(canonicalJson(manifest) === canonicalJson(json), "malformed", "The manifest has a key that is not allowed.");
  const serviceFlaw = findCodeServiceFlaw(manifest);
  if (serviceFlaw) throw refusalOf("The manifest", serviceFlaw);
  return manifest;
}
