/**
 * What an officer's own machine demands of a new election, beyond the format. These rules rest on the runtime's Unicode
 * tables, so no reader of a board applies them: it could refuse a manifest that the box took.
 */
import { serverListProblem } from "@ostrakon/crypto-lib";
import { flawAt, type Flaw, type JsonPath } from "../encoding/flaws.js";
import { findDuplicates } from "./format-rules.js";
import type { Manifest } from "./manifest.js";

function* findIdFlaws(items: readonly { id: string }[], at: JsonPath): Iterable<Flaw> {
  const ids = items.map(({ id }) => id);
  const pathOf = (index: number): JsonPath => [...at, index, "id"];
  for (const [index, id] of ids.entries())
    if (!/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]*$/u.test(id)) yield flawAt(pathOf(index), "bad-id");
  yield* findDuplicates(ids, pathOf, (id) => id.normalize().toLowerCase());
}

export function* findDraftFlaws({ contests, voterGroups, expServers }: Manifest): Iterable<Flaw> {
  yield* findIdFlaws(contests, ["contests"]);
  for (const [i, { options }] of contests.entries()) yield* findIdFlaws(options, ["contests", i, "options"]);
  yield* findIdFlaws(voterGroups, ["voterGroups"]);
  if (serverListProblem(expServers)) yield flawAt(["expServers"], "unreadable-address");
}
