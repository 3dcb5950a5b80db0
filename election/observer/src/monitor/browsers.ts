/** The headers that Chrome and Firefox send. */
import { randomInt } from "node:crypto";

/** `worker-import` is a chunk that a worker imports statically. */
export type Destination = "document" | "script" | "worker" | "worker-import" | "style" | "image" | "empty";

/** The headers of a request to a page's own `origin`. */
export type Browser = (destination: Destination, origin: string) => Record<string, string>;

const MODES: Readonly<Record<Destination, string>> = {
  document: "navigate",
  script: "cors",
  worker: "same-origin",
  "worker-import": "cors",
  style: "cors",
  image: "no-cors",
  empty: "cors",
};
const ENCODINGS = "gzip, deflate, br, zstd";
const LANGUAGES = ["en-US,en;q=0.9", "en-GB,en;q=0.9", "de-DE,de;q=0.9", "fr-FR,fr;q=0.9", "es-ES,es;q=0.9"];
const HTML = "text/html,application/xhtml+xml,application/xml;q=0.9";
const CSS = "text/css,*/*;q=0.1";
const UNCACHED = { Pragma: "no-cache", "Cache-Control": "no-cache" };

const siteOf = (destination: Destination): string => (destination === "document" ? "none" : "same-origin");
const fetchDestOf = (destination: Destination): string => (destination === "worker-import" ? "worker" : destination);

function chrome(language: string, version: number, system: string, platform: "Windows" | "macOS" | "Android"): Browser {
  const mobile = platform === "Android";
  const images = "image/jxl,image/avif,image/webp,image/apng";
  const accepted: Partial<Record<Destination, string>> = {
    document: `${HTML},${images},*/*;q=0.8,application/signed-exchange;v=b3;q=0.7`,
    style: CSS,
    image: `${images},image/svg+xml,image/*,*/*;q=0.8`,
  };
  return (destination, origin) => ({
    Connection: "keep-alive",
    ...(destination === "empty" && UNCACHED),
    ...(["script", "worker-import", "style"].includes(destination) && { Origin: origin }),
    ...(fetchDestOf(destination) !== "worker" && {
      "sec-ch-ua": `"Not:A-Brand";v="8", "Chromium";v="${version}", "Google Chrome";v="${version}"`,
      "sec-ch-ua-mobile": mobile ? "?1" : "?0",
      "sec-ch-ua-platform": `"${platform}"`,
    }),
    ...(destination === "document" && { "Upgrade-Insecure-Requests": "1" }),
    "User-Agent": `Mozilla/5.0 (${system}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${version}.0.0.0 ${mobile ? "Mobile " : ""}Safari/537.36`,
    Accept: accepted[destination] ?? "*/*",
    "Sec-Fetch-Site": siteOf(destination),
    "Sec-Fetch-Mode": MODES[destination],
    ...(destination === "document" && { "Sec-Fetch-User": "?1" }),
    "Sec-Fetch-Dest": fetchDestOf(destination),
    "Accept-Encoding": ENCODINGS,
    "Accept-Language": language,
  });
}

function firefox(language: string, version: number, system: string): Browser {
  const accepted: Partial<Record<Destination, string>> = {
    document: `${HTML},*/*;q=0.8`,
    style: CSS,
    image: "image/avif,image/webp,image/png,image/svg+xml,image/*;q=0.8,*/*;q=0.5",
  };
  const priorities = {
    document: "u=0, i",
    script: "",
    worker: "u=4",
    "worker-import": "u=4",
    style: "u=2",
    image: "u=6",
    empty: "u=4",
  };
  return (destination) => ({
    "User-Agent": `Mozilla/5.0 (${system}; rv:${version}.0) Gecko/20100101 Firefox/${version}.0`,
    Accept: accepted[destination] ?? "*/*",
    "Accept-Language": language,
    "Accept-Encoding": ENCODINGS,
    Connection: "keep-alive",
    ...(destination === "document" && { "Upgrade-Insecure-Requests": "1" }),
    "Sec-Fetch-Dest": fetchDestOf(destination),
    "Sec-Fetch-Mode": MODES[destination],
    "Sec-Fetch-Site": siteOf(destination),
    ...(destination === "document" && { "Sec-Fetch-User": "?1" }),
    ...(priorities[destination] && { Priority: priorities[destination] }),
    ...(destination === "empty" && UNCACHED),
  });
}

const pickOne = <T>(items: readonly T[]): T => items[randomInt(items.length)];

/** Each visit picks a browser at random, so that a box cannot serve honest pages to the monitor's alone. */
export function pickBrowser(): Browser {
  const [language, version] = [pickOne(LANGUAGES), randomInt(153, 157)];
  return pickOne([
    chrome(language, version, "Windows NT 10.0; Win64; x64", "Windows"),
    chrome(language, version, "Macintosh; Intel Mac OS X 10_15_7", "macOS"),
    chrome(language, version, "Linux; Android 10; K", "Android"),
    firefox(language, version, "Windows NT 10.0; Win64; x64"),
    firefox(language, version, "X11; Linux x86_64"),
  ]);
}
