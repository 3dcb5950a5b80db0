import { differenceInWords, findDifferences, Visitor, visitPages, type Build } from "@ostrakon/observer";
import { PAGE_PATHS, pagesDigest } from "@ostrakon/protocol";
import type { OfficeContext } from "./context.js";
import { OfficeError } from "./office-error.js";

/**
 * Signs for the pages, after checking that the box serves exactly this build. Resolves to false if the board has them
 * already. The caller holds the lock `board`, and has reconciled with the box.
 */
export async function recordPages({ signer, manifest, boxUrl }: OfficeContext, build: Build): Promise<boolean> {
  const visitor = new Visitor(boxUrl);
  const visit = await visitPages(visitor, { boxUrl, electionId: manifest.id }, build).finally(() => {
    visitor.leave();
  });
  const differences = findDifferences(visit, manifest);
  if (differences.length > 0) {
    const url = `${boxUrl}/${PAGE_PATHS.public}/${manifest.id}/`;
    throw new OfficeError("pages-differ", { count: differences.length, detail: differenceInWords(differences[0]), url });
  }
  if (visit.outage) throw visit.outage;
  const recorded = signer.accepted("pages").at(-1);
  if (recorded && pagesDigest(recorded.body.files) === build.digest) return false;
  await signer.publish("pages", { files: [...build.list] });
  return true;
}
