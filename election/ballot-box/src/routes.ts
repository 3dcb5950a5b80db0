/** The box's routes (docs/ballot-box.md). They add only what HTTP needs: queues, limits on size, and the token. */
import type { Express, Request, RequestHandler, Response } from "express";
import { Admission, allowOrigins, demandOperator, HttpError } from "@ostrakon/server-kit";
import { BoardDownloads } from "./board-download.js";
import type { BallotBox } from "./box.js";
import { ANSWER_ADMISSION, BASE_LIMITS, CLOCK_LIMITS, DOWNLOAD_ADMISSION, messageLimits } from "./limits.js";

const ELECTION = "/api/elections/:election";

/** What a guardian's saved page asks for. It has no origin to allow by name, and none of these takes a cookie or a token. */
const GUARDIAN_ROUTES = [ELECTION, `${ELECTION}/board`, "/api/teams/:team/elections"];
const anyOrigin = allowOrigins(undefined, ["Ostrakon-Entries", "Ostrakon-Upload"]);

const noStore: RequestHandler = (_request, response, next) => {
  response.setHeader("Cache-Control", "no-store");
  next();
};

export interface RouteOptions {
  readonly operatorToken: string;
  /** The queue of all that is posted to the box. */
  readonly messages: Admission;
  /** Voters with code sheets need single entries, so these have a queue apart from slow downloads. */
  readonly singleEntries: Admission;
  /** Is called for each message that gets no receipt. */
  onRefusal(reason: string): void;
}

function parsePosition(text: unknown): number {
  if (typeof text === "string" && /^\d{1,9}$/.test(text)) return Number(text);
  throw new HttpError(400, "malformed", "A position is a whole number.");
}

/** Sends an answer that grows with the election. It counts against `queue` until the client has read it. */
const sendLarge = (queue: Admission, request: Request, response: Response, answer: object): Promise<unknown> =>
  queue.admit(request, response, (charge) => {
    const bytes = Buffer.from(JSON.stringify(answer));
    charge(bytes.length);
    return Promise.resolve(response.type("json").send(bytes));
  });

export function mountRoutes(app: Express, box: BallotBox, options: RouteOptions): void {
  const { operatorToken, messages, singleEntries } = options;
  const downloads = new Admission(DOWNLOAD_ADMISSION);
  const boards = new BoardDownloads();
  const answers = new Admission(ANSWER_ADMISSION);
  // Voters need the status, so a long turnout that is read slowly must not take its place.
  const turnouts = new Admission(ANSWER_ADMISSION);

  function countRefusal(response: Response): void {
    response.once("close", () => {
      const { reason } = response.locals as { reason?: string };
      if (reason) options.onRefusal(reason);
    });
  }

  // Express tries routes in order, so the busiest comes first. It finds the election before it takes a place in the queue.
  app.post(
    `${ELECTION}/board`,
    anyOrigin,
    noStore,
    async (request: Request<{ election: string }>, response: Response) => {
      const election = await box.demandAsLoaded(request.params.election);
      const limits = messageLimits(election.board.state.setup);
      countRefusal(response);
      // A repeat counts against its sender, since anybody can copy a message from the board and send it without end.
      await messages.answerText(request, response, limits, (text, onRepeat) =>
        box.sendText(election, text, limits, onRepeat),
      );
    },
  );

  app.all(GUARDIAN_ROUTES, anyOrigin);
  app.use("/api", noStore);

  app.get("/api/box", (_request, response) => response.json(box.describe()));
  app.get("/api/teams/:team/elections", async (request, response) => {
    await sendLarge(answers, request, response, await box.teamElections(request.params.team));
  });
  app.get(ELECTION, async (request, response) => {
    await sendLarge(answers, request, response, await box.status(request.params.election));
  });
  app.get(`${ELECTION}/changes`, async (request, response) => {
    await sendLarge(answers, request, response, await box.changes(request.params.election));
  });
  app.get(`${ELECTION}/turnout`, async (request, response) => {
    await sendLarge(turnouts, request, response, await box.turnout(request.params.election));
  });
  app.get(`${ELECTION}/weights`, async (request, response) => {
    await sendLarge(turnouts, request, response, await box.weights(request.params.election));
  });
  app.get(`${ELECTION}/voters/:credential`, async ({ params }, response) => {
    response.json(await box.voter(params.election, params.credential));
  });
  app.get(`${ELECTION}/ballots/:tracker`, async ({ params }, response) => {
    response.json(await box.ballot(params.election, params.tracker));
  });
  app.get(`${ELECTION}/finalisation-codes`, async ({ params }, response) => {
    response.json(await box.missingFinalisationCodes(params.election));
  });

  app.post("/api/elections", async (request, response) => {
    demandOperator(request, response, operatorToken);
    countRefusal(response);
    await messages.answer(request, response, BASE_LIMITS, (body) => box.create(body));
  });

  // These too find the election before they take a place in a queue.
  app.post(`${ELECTION}/finalisation-codes`, async (request, response) => {
    const id = request.params.election;
    await box.demand(id);
    await messages.answer(request, response, BASE_LIMITS, (body) => box.deposit(id, body));
  });
  app.post(`${ELECTION}/clock`, async (request, response) => {
    const id = request.params.election;
    await box.demand(id);
    await messages.answer(request, response, CLOCK_LIMITS, (body) => box.confirmClock(id, body));
  });
  app.get(`${ELECTION}/board`, async (request, response) => {
    const election = await box.demand(request.params.election);
    const from = parsePosition(request.query.from ?? "0");
    await downloads.admit(request, response, () => boards.send(election.stored, from, response));
  });
  app.get(`${ELECTION}/board/:position`, async (request, response) => {
    const { election: id, position } = request.params;
    await box.demand(id);
    await singleEntries.admit(request, response, async (charge) => {
      const line = await box.entry(id, parsePosition(position));
      charge(line.length);
      response.type("json").send(line);
    });
  });
}
