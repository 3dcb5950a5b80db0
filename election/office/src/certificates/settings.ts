/** The election file's `certificates`, as the manifest's credentials. */
import { MAX_AUTHORITIES } from "@ostrakon/protocol";
import { asKeyword, isSettings, pickKnown, report, within } from "../election-file/setting-values.js";
import type { Place, Settings } from "../election-file/setting-values.js";
import { failure, problem } from "../file-problem.js";
import type { AuthorityReader } from "./authority-files.js";

export function readCredentials(value: unknown, read: AuthorityReader, place: Place): Settings[] {
  if (value === undefined) return [{ kind: "code" }];
  if (!isSettings(value)) {
    report(place, problem("bad-certificate-settings"));
    return [{ kind: "code" }];
  }
  const { authority, identity } = pickKnown(value, "certificates", place);
  const at = within(place, "authority");
  const names = [authority ?? []].flat();
  if (names.length === 0) report(at, problem("no-authority"));
  if (names.length > MAX_AUTHORITIES) report(at, problem("too-big", { of: "array", limit: MAX_AUTHORITIES }));
  const authorities = names.slice(0, MAX_AUTHORITIES).flatMap((name) => {
    const found = typeof name === "string" ? read(name) : failure("bad-authority-name");
    if ("certificates" in found) return found.certificates;
    report(at, found.problem);
    return [];
  });
  return [{ kind: "certificate", identity: asKeyword(identity), authorities: [...new Set(authorities)] }];
}
