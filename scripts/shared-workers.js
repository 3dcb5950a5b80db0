// The Vite plugin that makes workers part of their pages' build. Vite would bundle each apart, and a voter would then
// load what the page and its workers have in common two or three times.
import { basename, dirname, join } from "node:path";

/** How Ostrakon starts every worker. The group is the script's path. */
export const WORKER_STARTS = /new Worker\(new URL\("([^"]+)", import\.meta\.url\), \{ type: "module" \}\)/g;

export function sharedWorkers() {
  const workers = new Set();
  return {
    name: "shared-workers",
    enforce: "pre",
    config: () => ({
      build: { modulePreload: { resolveDependencies: (_file, all, { hostType }) => (hostType === "html" ? all : []) } },
    }),
    configResolved({ plugins }) {
      // This one wraps every `import()` in a call of Vite's helper, which needs a document. A worker has none.
      plugins.find(({ name }) => name === "native:import-analysis-build").applyToEnvironment = () => false;
    },
    transform(code, id) {
      const changed = code.replace(WORKER_STARTS, (_start, path) => {
        const script = join(dirname(id), path);
        workers.add(script);
        const chunk = this.emitFile({ type: "chunk", id: script, preserveSignature: false });
        return `new Worker(import.meta.ROLLUP_FILE_URL_${chunk}, { type: "module" })`;
      });
      return changed === code ? undefined : changed;
    },
    // A worker has no preloading, and would otherwise find its chunks one round trip after the other.
    renderChunk(code, { facadeModuleId, imports }, _options, { chunks }) {
      if (!facadeModuleId || !workers.has(join(facadeModuleId))) return undefined;
      const all = new Set(imports);
      for (const name of all) for (const next of chunks[name].imports) all.add(next);
      return [code, ...[...all].slice(imports.length).map((name) => `import "./${basename(name)}";`)].join("\n");
    },
    generateBundle(_options, bundle) {
      const styled = Object.values(bundle).find((file) => file.isDynamicEntry && file.viteMetadata?.importedCss.size);
      if (styled) throw new Error(`Nothing would load the styles that ${styled.name} imports. Link them in the page.`);
    },
  };
}
