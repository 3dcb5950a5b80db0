/** In format 1, the slots of all contests are packed into one ciphertext (docs/format-1-ballots.md). */
export { layoutOf } from "../../../schemes/mixed/layout.js";
