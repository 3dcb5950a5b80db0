import { describe } from "@ostrakon/intl";
import { en } from "@ostrakon/locales/observer";
import { comparePages, type Build } from "@ostrakon/observer";
import { PAGE_PATHS, pagesDigest } from "@ostrakon/protocol";
import type { OfficeContext } from "./context.js";
import { OfficeError } from "./office-error.js";

async function demandServed({ manifest, boxUrl }: OfficeContext, build: Build): Promise<void> {
  const { differences, outage } = await comparePages(boxUrl, manifest, build);
  if (differences.length > 0) {
    const [{ path = "/", problem }] = differences;
    const url = `${boxUrl}/${PAGE_PATHS.public}/${manifest.id}/`;
    throw new OfficeError("pages-differ", { count: differences.length, path, detail: describe(en, problem), url });
  }
  if (outage) throw outage;
}

/**
 * Signs for the pages, after checking that the box serves exactly this build. Resolves to false if the board has them
 * already. The caller holds the lock `board`, and has reconciled with the box.
 */
export async function recordPages(context: OfficeContext, build: Build): Promise<boolean> {
  const { signer, manifest } = context;
  // A trial's box is started from the same installation, and the comparison would double the time of a preview's start.
  if (!manifest.trial) await demandServed(context, build);
  const recorded = signer.accepted("pages").at(-1);
  if (recorded && pagesDigest(recorded.body.files) === build.digest) return false;
  await signer.publish("pages", { files: [...build.list] });
  return true;
}
