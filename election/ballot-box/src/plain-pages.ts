/**
 * What a browser is shown where a program gets problem+json. These pages have no script and no link, since the monitor
 * takes any other error page for altered code (docs/code-integrity.md).
 */
import type { ErrorRequestHandler, Request, RequestHandler, Response } from "express";
import { isLanguage, LANGUAGES } from "@ostrakon/locales/languages";
import type { Messages } from "@ostrakon/locales/plain-pages";
import { catalogues } from "@ostrakon/locales/plain-pages/all";
import { HttpError } from "@ostrakon/server-kit";
import { outageOf } from "@ostrakon/server-kit/database";
import { plainPagePolicy } from "@ostrakon/server-kit/pages";

const STYLE =
  "html{color-scheme:light dark}h1{font-size:1.6em;line-height:1.25}" +
  "body{max-width:36rem;margin:3rem auto;padding:0 1rem;font:1.125em system-ui,sans-serif;line-height:1.5}";

const OUTAGE_RETRY_SECONDS = 2;

/** Only a browser that opens an address asks for HTML by name. A program accepts anything, or asks for JSON. */
const wantsPage = (request: Request): boolean =>
  request.method === "GET" && !/^\/api(\/|$)/i.test(request.path) && request.accepts("json", "html") === "html";

function sendPage(request: Request, response: Response, page: keyof Messages): void {
  const accepted = request.acceptsLanguages(...Object.keys(LANGUAGES));
  const language = accepted && isLanguage(accepted) ? accepted : "en";
  const { heading, advice } = catalogues[language][page];
  response.set({ "Content-Security-Policy": plainPagePolicy(STYLE), "Cache-Control": "no-store" }).type("html");
  response.send(`<!doctype html>
<html lang="${language}" dir="${LANGUAGES[language].direction}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${heading}</title>
<style>${STYLE}</style>
<h1>${heading}</h1>
<p>${advice}</p>
</html>
`);
}

/** Answers a browser at the box's own address, and at any address that has no page. */
export const otherAddresses: RequestHandler = (request, response, next) => {
  if (!wantsPage(request)) next();
  else if (request.path === "/") sendPage(request, response, "welcome");
  else sendPage(request, response.status(404), "notFound");
};

/** Answers a browser while the box is busy, stopping or without its database. A bug is passed on, to be logged. */
export const outagesAsPages: ErrorRequestHandler = (error: unknown, request, response, next) => {
  const problem = outageOf(error) ? new HttpError(503, "storage-unavailable", "") : error;
  if (error instanceof URIError && wantsPage(request)) sendPage(request, response.status(400), "notFound");
  else if (problem instanceof HttpError && wantsPage(request)) {
    response.locals.reason = problem.reason;
    response.set("Retry-After", String(problem.extras.retryAfterSeconds ?? OUTAGE_RETRY_SECONDS));
    sendPage(request, response.status(problem.status), "unavailable");
  } else next(error);
};
