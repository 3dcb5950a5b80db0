/** Fetches an election's pages, and holds each answer against the build. */
import { PAGE_PATHS, serversOf, type Manifest, type PageLink } from "@ostrakon/protocol";
import { contentTypeOf, pagePolicy } from "@ostrakon/server-kit/pages";
import { UnavailableError } from "@ostrakon/transport";
import { partsOf, sha256Of, type Build, type Part } from "./build.js";
import type { Difference } from "./difference.js";
import { isHarmlessPage } from "./error-page.js";
import type { Answer, Headers, Visitor } from "./visitor.js";

/** As many as a browser opens to one host. */
const CONNECTIONS = 6;
const MAX_QUOTED = 200;

/** With these a browser loads or runs something that the file does not name, or goes elsewhere. */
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
  readonly part: Part;
  readonly path: string;
  /** If the file came. */
  readonly headers?: Headers;
  readonly difference?: Difference;
}

export interface Visit {
  readonly served: readonly Served[];
  /** Why some files were not fetched. */
  readonly outage?: UnavailableError;
}

const quoted = (values: readonly string[] = []): string => JSON.stringify(values.join(", ").slice(0, MAX_QUOTED));

/** A browser runs an error's page like any other, so only a plain one is an outage. */
function isOutage({ destination }: Part, answer: Answer): boolean {
  const { status, headers } = answer;
  if (status < 500 && status !== 429) return false;
  return destination !== "document" || (isHarmlessPage(answer) && !FORBIDDEN_HEADERS.some((name) => headers[name]));
}

function bodyDifference({ bytes }: Part, { status, headers, body }: Answer): Difference | undefined {
  if (status >= 300 && status < 400) {
    return { kind: "redirect", message: `It is redirected to ${quoted(headers.location)}, with status ${status}.` };
  }
  if (status !== 200) return { kind: "missing", message: `It is missing: something else came, with status ${status}.` };
  if ("unreadable" in body) return { kind: "unreadable", message: body.unreadable };
  if (body.equals(bytes)) return undefined;
  let offset = 0;
  while (body[offset] === bytes[offset]) offset++;
  const [expected, found] = [bytes, body].map(sha256Of);
  const message = `It differs from byte ${offset} on. Its SHA-256 is ${found}, and this build's is ${expected}.`;
  return { kind: "bytes", message, offset, expected, found };
}

/** Each page first and then all that it can load, so that the first requests are a voter's. */
export async function visitPages(
  visitor: Visitor,
  { boxUrl, electionId }: Pick<PageLink, "boxUrl" | "electionId">,
  build: Build,
): Promise<Visit> {
  const served: Served[] = [];
  let outage: UnavailableError | undefined;
  async function fetchAll(page: string, base: string, queue: Iterable<Part>): Promise<void> {
    for (const part of queue) {
      const url = part.destination === "document" ? base : base + part.name;
      const path = new URL(url).pathname;
      const answer = await visitor.get(url, part.destination).catch((error: unknown) => {
        outage ??= error as UnavailableError;
      });
      if (!answer) continue;
      const { status, headers } = answer;
      if (isOutage(part, answer)) {
        outage ??= new UnavailableError(`The ballot box at ${boxUrl} answers ${path} with status ${status}.`);
        continue;
      }
      const difference = bodyDifference(part, answer);
      served.push({ page, part, path, difference, headers: status === 200 ? headers : undefined });
    }
  }
  for (const [page, path] of Object.entries(PAGE_PATHS)) {
    const base = `${boxUrl}/${path}/${electionId}/`;
    const [html, ...rest] = partsOf(build, page);
    await fetchAll(page, base, [html]);
    if (outage && served.length === 0) break;
    const queue = rest.values();
    await Promise.all(Array.from({ length: CONNECTIONS }, () => fetchAll(page, base, queue)));
  }
  return { served, outage };
}

function policyDifference({ page, part }: Served, headers: Headers, manifest?: Manifest): Difference | undefined {
  const policies = headers["content-security-policy"];
  if (!policies) return { kind: "policy", message: "It has no content security policy." };
  const html = part.destination === "document" ? part.bytes.toString() : undefined;
  const [expected, found] = [pagePolicy(serversOf(page, manifest), html), policies.join(", ")].map((policy) =>
    policy
      .split(";")
      .map((directive) => directive.replace(/[ \t]+/g, " ").replace(/^ | $/g, ""))
      // Which servers belong there is known only from the manifest.
      .filter((directive) => directive && (manifest ?? !directive.startsWith("connect-src "))),
  );
  const added = found.filter((directive) => !expected.includes(directive));
  const lacking = expected.filter((directive) => !found.includes(directive));
  const faults = [added.length > 0 && `has ${quoted(added)}`, lacking.length > 0 && `lacks ${quoted(lacking)}`];
  const fault = faults.filter(Boolean).join(" and ");
  return fault ? { kind: "policy", message: `Its content security policy ${fault}.` } : undefined;
}

function headerDifferences({ name }: Part, headers: Headers): Difference[] {
  const [types = [], expected] = [headers["content-type"], contentTypeOf(name)];
  const isRightType = types.join().toLowerCase().replaceAll(" ", "") === expected.replaceAll(" ", "");
  return [
    ...(isRightType ? [] : [`Its content type is ${quoted(types)}, and not "${expected}".`]),
    ...FORBIDDEN_HEADERS.filter((header) => headers[header]).map(
      (header) => `It has the header ${header}: ${quoted(headers[header])}, which can bring in other code.`,
    ),
  ].map((message) => ({ kind: "header", message }));
}

/** In the order of their paths. */
export function findDifferences({ served }: Visit, manifest: Manifest | undefined): Difference[] {
  return served
    .toSorted((a, b) => (a.path < b.path ? -1 : 1))
    .flatMap((each) => {
      const { part, path, headers, difference } = each;
      const ofHeaders = headers ? [policyDifference(each, headers, manifest), ...headerDifferences(part, headers)] : [];
      return [difference, ...ofHeaders].flatMap((found) => (found ? { ...found, path, file: part.name } : []));
    });
}
