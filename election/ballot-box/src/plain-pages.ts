/**
 * What a browser is shown where a program gets problem+json. These pages have no script and no link, since the monitor
 * takes any other error page for altered code (docs/code-integrity.md).
 */
import type { ErrorRequestHandler, Request, RequestHandler, Response } from "express";
import { Problem } from "@ostrakon/server-kit";
import { outageOf } from "@ostrakon/server-kit/database";
import { plainPagePolicy } from "@ostrakon/server-kit/pages";

const LANGUAGES = ["en", "de", "fr", "es", "ar"] as const;
type Texts = Record<(typeof LANGUAGES)[number], readonly [heading: string, advice: string]>;

const WELCOME: Texts = {
  en: ["This is an online ballot box", "To vote, open the link in your invitation."],
  de: ["Dies ist eine Online-Urne", "Öffnen Sie zum Abstimmen den Link in Ihrer Einladung."],
  fr: ["Ceci est une urne en ligne", "Pour voter, ouvrez le lien de votre invitation."],
  es: ["Esta es una urna en línea", "Para votar, abra el enlace de su invitación."],
  ar: ["هذا صندوق اقتراع إلكتروني", "للتصويت، افتح الرابط الوارد في دعوتك."],
};

const NOT_FOUND: Texts = {
  en: ["There is no page at this address", "Open the link in your invitation. If you typed it, check every character."],
  de: [
    "Unter dieser Adresse gibt es keine Seite",
    "Öffnen Sie den Link in Ihrer Einladung. Wenn Sie ihn abgetippt haben, prüfen Sie jedes Zeichen.",
  ],
  fr: [
    "Il n’y a pas de page à cette adresse",
    "Ouvrez le lien de votre invitation. Si vous l’avez saisi, vérifiez chaque caractère.",
  ],
  es: [
    "No hay ninguna página en esta dirección",
    "Abra el enlace de su invitación. Si lo ha escrito, revise cada carácter.",
  ],
  ar: ["لا توجد صفحة على هذا العنوان", "افتح الرابط الوارد في دعوتك. إذا كتبته بنفسك فراجع كل حرف."],
};

const UNAVAILABLE: Texts = {
  en: [
    "The ballot box is not working just now",
    "Reload this page in a few minutes. If it stays like this, tell the organiser.",
  ],
  de: [
    "Die Urne ist gerade gestört",
    "Laden Sie diese Seite in einigen Minuten neu. Wenn es so bleibt, melden Sie es der Wahlleitung.",
  ],
  fr: [
    "L’urne ne fonctionne pas pour l’instant",
    "Rechargez cette page dans quelques minutes. Si rien ne change, prévenez l’organisateur.",
  ],
  es: [
    "La urna no funciona en este momento",
    "Recargue esta página dentro de unos minutos. Si sigue igual, avise a la organización.",
  ],
  ar: ["صندوق الاقتراع لا يعمل الآن", "أعد تحميل هذه الصفحة بعد بضع دقائق. إذا استمر ذلك فأبلغ الجهة المنظِّمة."],
};

const STYLE =
  "html{color-scheme:light dark}h1{font-size:1.6em;line-height:1.25}" +
  "body{max-width:36rem;margin:3rem auto;padding:0 1rem;font:1.125em system-ui,sans-serif;line-height:1.5}";

const OUTAGE_RETRY_SECONDS = 2;

/** Only a browser that opens an address names HTML. A program takes anything, or JSON. */
const wantsPage = (request: Request): boolean =>
  request.method === "GET" && !/^\/api(\/|$)/i.test(request.path) && request.accepts("json", "html") === "html";

function send(request: Request, response: Response, texts: Texts): void {
  const language = LANGUAGES.find((each) => each === request.acceptsLanguages(...LANGUAGES)) ?? "en";
  const [heading, advice] = texts[language];
  response.set({ "Content-Security-Policy": plainPagePolicy(STYLE), "Cache-Control": "no-store" }).type("html");
  response.send(`<!doctype html>
<html lang="${language}" dir="${language === "ar" ? "rtl" : "ltr"}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${heading}</title>
<style>${STYLE}</style>
<h1>${heading}</h1>
<p>${advice}</p>
</html>
`);
}

/** For the box's own address, and for any that is no page's. */
export const otherAddresses: RequestHandler = (request, response, next) => {
  if (!wantsPage(request)) next();
  else if (request.path === "/") send(request, response, WELCOME);
  else send(request, response.status(404), NOT_FOUND);
};

/** For a box that is busy, stopping or without its database. A bug goes on to be logged. */
export const outagesAsPages: ErrorRequestHandler = (error: unknown, request, response, next) => {
  const problem = outageOf(error) ? new Problem(503, "storage-unavailable", "") : error;
  if (error instanceof URIError && wantsPage(request)) send(request, response.status(400), NOT_FOUND);
  else if (problem instanceof Problem && wantsPage(request)) {
    response.locals.reason = problem.reason;
    response.set("Retry-After", String(problem.extras.retryAfterSeconds ?? OUTAGE_RETRY_SECONDS));
    send(request, response.status(problem.status), UNAVAILABLE);
  } else next(error);
};
