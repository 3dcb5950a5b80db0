/** What a page's scripts weigh on the wire. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "./command.js";

/** Follows a browser context's requests. `names` are the scripts that it has asked for so far. */
export function watchScripts(context) {
  const names = new Set();
  context.on("request", (request) => request.url().endsWith(".js") && names.add(/assets\/.*/.exec(request.url())[0]));
  const contents = () => [...names].map((name) => readFileSync(join(root, "client/dist", name)));
  return {
    names,
    contents,
    gzippedBytes: () => contents().reduce((sum, script) => sum + gzipSync(script).length, 0),
    hasForge: () => contents().some((script) => script.includes("usePureJavaScript")),
  };
}
