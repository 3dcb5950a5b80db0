export { fitToElection, type ListRules } from "./fit.js";
export { MAX_LIST_BYTES } from "./limits.js";
export { COLUMN_ROLES } from "./list.js";
export type { ListedVoter, ListOptions, VoterList } from "./list.js";
export { readVoterList } from "./read.js";
export { statusTableHeadings } from "./status-table.js";
export { countBy } from "./table.js";
export { readVoter, type VoterFields } from "./voter.js";
