// Bundling drops the notices that the licences of bundled packages demand. Vite's own list leaves out what workers use.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const PACKAGE_FOLDER = /^\0?(.*\/node_modules\/(?:@[^/]+\/)?[^/]+)\//;

function noticeOf(folder) {
  const { name, version, license, repository } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .sort()
    .map((file) => readFileSync(join(folder, file), "utf8").trimEnd());
  if (texts.length === 0) throw new Error(`${name} is bundled, and has no licence file to ship with it.`);
  const source = repository ? [`Source: ${repository.url ?? repository}`] : [];
  return [[`== ${name} ${version} (${license}) ==`, ...source].join("\n"), ...texts].join("\n\n");
}

/** The Vite plugin that adds `licences-HASH.txt` to a build, for every package in its chunks and its workers' chunks. */
export function licenceNotices({ lastBuild } = {}) {
  const folders = new Set([join(import.meta.dirname, "..")]);
  const collect = (bundle) => {
    for (const id of Object.values(bundle).flatMap(({ moduleIds = [] }) => moduleIds)) {
      const folder = PACKAGE_FOLDER.exec(id.replaceAll("\\", "/"))?.[1];
      if (folder) folders.add(folder);
    }
  };
  return {
    name: "licence-notices",
    config: () => ({
      worker: { plugins: () => [{ name: "workers-packages", generateBundle: (_options, bundle) => collect(bundle) }] },
    }),
    generateBundle(_options, bundle) {
      collect(bundle);
      // A folder that takes several builds gets one file, from the last of them.
      if (lastBuild && this.environment.name !== lastBuild) return;
      // Sorted by their text, since the order of paths could differ between machines.
      const notices = [...folders].map(noticeOf).sort();
      this.emitFile({ type: "asset", name: "licences.txt", source: `${notices.join("\n\n\n")}\n` });
    },
  };
}
