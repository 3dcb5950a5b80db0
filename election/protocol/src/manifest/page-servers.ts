import { originOf } from "./addresses.js";
import type { Manifest } from "./manifest.js";

/** The origins beside the box's to which a page may send requests. `page` is a key of `PAGE_PATHS`. */
export function serversOf(page: string, manifest: Manifest | undefined): string[] {
  if (page !== "booth" || !manifest) return [];
  return [manifest.expServers, manifest.codeService?.url ?? []].flat().map(originOf);
}
