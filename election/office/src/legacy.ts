/** For tests that do not use `Office` yet. */
import type { OfficeContext } from "./context.js";
import { importVoters as importList } from "./import.js";
import type { ListedVoter } from "./voter-list/list.js";

export { beginTally, closeElection } from "./closing.js";
export { papersOf } from "./delivery/papers.js";

export const importVoters = (_: unknown, context: OfficeContext, voters: ListedVoter[]): Promise<unknown> =>
  importList(context, { voters }, {});
