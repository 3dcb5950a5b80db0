// The Vite plugin that builds a page as one file, which runs from disk (docs/code-integrity.md, "The guardian's page").
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { build, normalizePath } from "vite";
import { licenceNotices } from "./licence-notices.js";
import { MACHINE_INDEPENDENT } from "./pages-config.js";
import { WORKER_STARTS } from "./shared-workers.js";

const ENTRY = "\0single-file-entry";
const OWN_ADDRESS = "\0own-address";
const SCRIPT_TAG = /\s*<script type="module" src="([^"]+)"><\/script>/;
const STYLE_TAGS = /\s*<link rel="stylesheet" href="([^"]+)" \/>/g;
const ICON = /(?<=<link rel="icon" href=")[^"]+\.svg/;

const quote = (path) => JSON.stringify(normalizePath(path));

/**
 * Makes one script serve the page and each of its `workers`, which run it from a blob and know their part by their name.
 * It is a classic script, since Chromium starts no module worker for a page from disk.
 */
const oneScript = ({ main, styles, workers }) => ({
  name: "one-script",
  enforce: "pre",
  resolveId: (source) => [ENTRY, OWN_ADDRESS].find((id) => source.endsWith(id)),
  load(id) {
    if (id === OWN_ADDRESS)
      return `export const ownAddress = globalThis.document
        ? URL.createObjectURL(new Blob([document.currentScript.text], { type: "text/javascript" }))
        : location.href;`;
    if (id !== ENTRY) return undefined;
    return [
      // `currentScript` is gone by the time that a dynamic import runs.
      ...[OWN_ADDRESS, ...styles].map((path) => `import ${quote(path)};`),
      `if (globalThis.document) import(${quote(main)});`,
      ...workers.map((path, i) => `else if (self.name === "${i}") import(${quote(path)});`),
    ].join("\n");
  },
  transform(code, id) {
    const changed = code.replace(WORKER_STARTS, (_start, path) => {
      const index = workers.indexOf(join(dirname(id), path));
      if (index < 0) throw new Error(`${id} starts the worker ${path}, which is not among the page's workers.`);
      return `new Worker(ownAddress, { name: "${index}" })`;
    });
    return changed === code ? undefined : `import { ownAddress } from ${quote(OWN_ADDRESS)};${changed}`;
  },
});

/** Gives the page's script, its styles and its licences, each as one text. */
async function bundle(root, parts) {
  const [{ output }] = await build({
    ...MACHINE_INDEPENDENT,
    root,
    configFile: false,
    logLevel: "warn",
    plugins: [oneScript(parts), licenceNotices()],
    build: {
      target: "es2022",
      write: false,
      lib: { entry: ENTRY, formats: ["iife"], name: "page", cssFileName: "page" },
      rolldownOptions: { output: { strict: true, comments: false, minify: true }, checks: { pluginTimings: false } },
    },
  });
  if (output.length !== 3) throw new Error(`One file cannot hold ${output.map(({ fileName }) => fileName)}.`);
  return [".js", ".css", ".txt"]
    .map((ending) => output.find(({ fileName }) => fileName.endsWith(ending)))
    .map(({ code, source }) => code ?? Buffer.from(source).toString());
}

/** An element with this content, and the source by which a policy allows it. */
function inline(tag, text) {
  // HTML's parser would end the element there, or change the text and with it the hash.
  const unfit = new RegExp(`(</${tag}|<!--|[\\0\\r]).{0,40}`, "is").exec(text)?.[0];
  if (unfit) throw new Error(`The page's ${tag} cannot stand in HTML, since it has ${JSON.stringify(unfit)}.`);
  return [`<${tag}>${text}</${tag}>`, `'sha256-${createHash("sha256").update(text).digest("base64")}'`];
}

/**
 * Adds the page at `path` to a build, with all that it names inside it. `workers` are the paths of all its workers'
 * scripts, and `transformHtml` is applied to its source.
 */
export const singleFilePage = (path, { workers, transformHtml }) => ({
  name: "single-file-page",
  applyToEnvironment: ({ name }) => name === "client",
  async generateBundle() {
    const root = dirname(path);
    const html = await transformHtml(readFileSync(path, "utf8").replaceAll("\r", ""));
    const main = join(root, SCRIPT_TAG.exec(html)[1]);
    const styles = [...html.matchAll(STYLE_TAGS)].map(([, href]) => join(root, href));
    const [code, css, licences] = await bundle(root, { main, styles, workers });
    // The minifier writes this character as it is, and it can stand only in a literal.
    const [script, scriptSource] = inline("script", code.replaceAll("\0", "\\x00"));
    const [style, styleSource] = inline("style", css);
    const policy = [
      "default-src 'none'",
      `script-src ${scriptSource} 'wasm-unsafe-eval'`,
      "worker-src blob:",
      `style-src ${styleSource}`,
      "img-src data:",
      // One file serves every box, so it cannot name one.
      "connect-src http: https:",
      "base-uri 'none'",
      "form-action 'none'",
    ].join("; ");
    const notices = `<pre hidden>\n${licences.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</pre>`;
    const [head, body] = html
      .replace(SCRIPT_TAG, "")
      .replace(STYLE_TAGS, "")
      .replace(ICON, (href) => `data:image/svg+xml;base64,${readFileSync(join(root, href), "base64")}`)
      // A policy covers only what follows it.
      .replace(/<meta charset[^>]*>/, `$&\n    <meta http-equiv="Content-Security-Policy" content="${policy}" />`)
      .split("</head>");
    const source = `${head}${style}\n</head>${body.replace("</body>", () => `${script}\n${notices}\n</body>`)}`;
    this.emitFile({ type: "asset", fileName: basename(path), source });
  },
});
