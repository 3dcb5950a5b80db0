/** Fetches an election's pages, and compares each answer with the build. */
import type { Problem } from "@ostrakon/locales/observer";
import { PAGE_PATHS, serversOf, type Manifest, type PageLink } from "@ostrakon/protocol";
import { contentTypeOf, pagePolicy } from "@ostrakon/server-kit/pages";
import { UnavailableError } from "@ostrakon/transport";
import { listResources, sha256Of, type Build, type Resource } from "./build.js";
import type { Difference } from "./difference.js";
import { isHarmlessPage } from "./error-page.js";
import { Visitor, type Answer, type Headers } from "./visitor.js";

/** A browser opens this many connections to one host. */
const CONNECTIONS = 6;
const MAX_QUOTED = 200;

/** With these headers a browser loads or runs something that the file does not name, or goes elsewhere. */
const FORBIDDEN_HEADERS = [
  "link",
  "refresh",
  "speculation-rules",
  "service-worker-allowed",
  "use-as-dictionary",
  "content-disposition",
];

interface Served {
  readonly page: string;
  readonly resource: Resource;
  readonly path: string;
  /** Present only if the status was 200. */
  readonly headers?: Headers;
  readonly difference?: Difference;
}

export interface Visit {
  readonly served: readonly Served[];
  /** Why some files were not fetched. */
  readonly outage?: UnavailableError;
}

const quoted = (values: readonly string[] = []): string => JSON.stringify(values.join(", ").slice(0, MAX_QUOTED));

/** A browser runs an error page like any other page, so only a plain one counts as an outage. */
function isOutage({ destination }: Resource, answer: Answer): boolean {
  const { status, headers } = answer;
  if (status < 500 && status !== 429) return false;
  return destination !== "document" || (isHarmlessPage(answer) && !FORBIDDEN_HEADERS.some((name) => headers[name]));
}

function bodyDifference({ bytes }: Resource, { status, headers, body }: Answer): Difference | undefined {
  if (status >= 300 && status < 400)
    return {
      kind: "redirect",
      problem: { code: "redirected", params: { location: quoted(headers.location), status } },
    };
  if (status !== 200) return { kind: "missing", problem: { code: "missing", params: { status } } };
  if ("unreadable" in body) return { kind: "unreadable", problem: body.unreadable };
  if (body.equals(bytes)) return undefined;
  let offset = 0;
  while (body[offset] === bytes[offset]) offset++;
  const params = { offset, expected: sha256Of(bytes), found: sha256Of(body) };
  return { kind: "bytes", problem: { code: "other-bytes", params }, ...params };
}

/** Fetches each page before the files that it can load, so that the first requests look like a voter's. */
export async function visitPages(
  visitor: Visitor,
  { boxUrl, electionId }: Pick<PageLink, "boxUrl" | "electionId">,
  build: Build,
): Promise<Visit> {
  const served: Served[] = [];
  let outage: UnavailableError | undefined;
  async function fetchAll(page: string, base: string, queue: Iterable<Resource>): Promise<void> {
    for (const resource of queue) {
      const url = resource.destination === "document" ? base : base + resource.name;
      const path = new URL(url).pathname;
      const answer = await visitor.get(url, resource.destination).catch((error: unknown) => {
        outage ??= error as UnavailableError;
      });
      if (!answer) continue;
      const { status, headers } = answer;
      if (isOutage(resource, answer)) {
        outage ??= new UnavailableError(`The ballot box at ${boxUrl} answers ${path} with status ${status}.`);
        continue;
      }
      const difference = bodyDifference(resource, answer);
      served.push({ page, resource, path, difference, headers: status === 200 ? headers : undefined });
    }
  }
  for (const [page, path] of Object.entries(PAGE_PATHS)) {
    const base = `${boxUrl}/${path}/${electionId}/`;
    const [html, ...rest] = listResources(build, page);
    await fetchAll(page, base, [html]);
    if (outage && served.length === 0) break;
    const queue = rest.values();
    await Promise.all(Array.from({ length: CONNECTIONS }, () => fetchAll(page, base, queue)));
  }
  return { served, outage };
}

function policyDifference({ page, resource }: Served, headers: Headers, manifest?: Manifest): Difference | undefined {
  const policies = headers["content-security-policy"];
  if (!policies) return { kind: "policy", problem: { code: "no-policy", params: {} } };
  const html = resource.destination === "document" ? resource.bytes.toString() : undefined;
  const [expected, found] = [pagePolicy(serversOf(page, manifest), html), policies.join(", ")].map((policy) =>
    policy
      .split(";")
      .map((directive) => directive.replace(/[ \t]+/g, " ").replace(/^ | $/g, ""))
      // Which servers belong there is known only from the manifest.
      .filter((directive) => directive && (manifest ?? !directive.startsWith("connect-src "))),
  );
  const added = found.filter((directive) => !expected.includes(directive));
  const lacking = expected.filter((directive) => !found.includes(directive));
  if (added.length + lacking.length === 0) return undefined;
  const params = { added: quoted(added), lacking: quoted(lacking) };
  if (lacking.length === 0) return { kind: "policy", problem: { code: "policy-with-more", params } };
  if (added.length === 0) return { kind: "policy", problem: { code: "policy-with-less", params } };
  return { kind: "policy", problem: { code: "other-policy", params } };
}

function headerDifferences({ name }: Resource, headers: Headers): Difference[] {
  const [types = [], expected] = [headers["content-type"], contentTypeOf(name)];
  const isRightType = types.join().toLowerCase().replaceAll(" ", "") === expected.replaceAll(" ", "");
  const problems = FORBIDDEN_HEADERS.filter((header) => headers[header]).map((header): Problem => ({
    code: "forbidden-header",
    params: { header, value: quoted(headers[header]) },
  }));
  if (!isRightType) problems.unshift({ code: "other-content-type", params: { found: quoted(types), expected } });
  return problems.map((problem) => ({ kind: "header", problem }));
}

/** Lists the differences in the order of their paths, each once, however often its file was asked for. */
export function findDifferences({ served }: Visit, manifest: Manifest | undefined): Difference[] {
  const all = served
    .toSorted((a, b) => (a.path < b.path ? -1 : 1))
    .flatMap((each) => {
      const { resource, path, headers, difference } = each;
      const ofHeaders = headers
        ? [policyDifference(each, headers, manifest), ...headerDifferences(resource, headers)]
        : [];
      return [difference, ...ofHeaders].flatMap((found) => (found ? { ...found, path, file: resource.name } : []));
    });
  return [...new Map(all.map((difference) => [JSON.stringify(difference), difference])).values()];
}

/** Compares the pages that a box serves for an election with `build`. `outage` says why some files were not fetched. */
export async function comparePages(
  boxUrl: string,
  manifest: Manifest,
  build: Build,
): Promise<{ differences: Difference[]; outage?: UnavailableError }> {
  const visitor = new Visitor(boxUrl);
  try {
    const visit = await visitPages(visitor, { boxUrl, electionId: manifest.id }, build);
    return { differences: findDifferences(visit, manifest), outage: visit.outage };
  } finally {
    visitor.leave();
  }
}
