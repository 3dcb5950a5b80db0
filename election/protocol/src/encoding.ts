/** Canonical JSON, shapes, and reading text from outside within limits. */
export { canonicalJson, digestOf, digestOfJson, MAX_JSON_DEPTH } from "./encoding/canonical.js";
export { readChunks } from "./encoding/chunks.js";
export { detailOf, toProblem, type CodeAndParams, type Flaw, type JsonPath } from "./encoding/flaws.js";
export { formatHash, readHash } from "./encoding/hash-text.js";
export { excessOfJson, tryParseJson } from "./encoding/json-text.js";
export { MAX_ENTRY_CHARACTERS, readLines } from "./encoding/lines.js";
export { hex, hex32, inspect, instant, manyOf, parse, whole } from "./encoding/shapes.js";
