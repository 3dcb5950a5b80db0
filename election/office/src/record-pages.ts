import { counted } from "@ostrakon/intl";
import { differenceInWords, findDifferences, Visitor, visitPages, type Build } from "@ostrakon/observer";
import { PAGE_PATHS, pagesDigest } from "@ostrakon/protocol";
import type { OfficeContext } from "./storage/desk.js";
import { OfficeError } from "./office-error.js";

/**
 * Signs for the pages, once the box is seen to serve this machine's own. False if the board has them already. It needs
 * the lock `board`, and a desk that is squared with the box.
 */
export async function recordPages({ office, boxUrl }: OfficeContext, build: Build): Promise<boolean> {
  const { manifest } = office;
  const visitor = new Visitor(boxUrl);
  const visit = await visitPages(visitor, { boxUrl, electionId: manifest.id }, build).finally(() => {
    visitor.leave();
  });
  const differences = findDifferences(visit, manifest);
  if (differences.length > 0) {
    throw new OfficeError(
      `The ballot box does not serve this machine's pages, so the office will not sign for them. There ${differences.length === 1 ? "is" : "are"} ${counted(differences.length, "difference")}. The first is at ${differenceInWords(differences[0])} Both need the same version of Ostrakon, and no proxy may change the pages. To see every difference: ostrakon monitor ${boxUrl}/${PAGE_PATHS.public}/${manifest.id}/`,
    );
  }
  if (visit.outage) throw visit.outage;
  const recorded = office.accepted("pages").at(-1);
  if (recorded && pagesDigest(recorded.body.files) === build.digest) return false;
  await office.publish("pages", { files: [...build.list] });
  return true;
}
