/** For tests that do not use `Office` yet. */
export { beginTally, closeElection } from "./closing.js";
