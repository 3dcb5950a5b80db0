/** The box's routes (docs/ballot-box.md). */
import { createHash, timingSafeEqual } from "node:crypto";
import { pipeline } from "node:stream/promises";
import type { ErrorRequestHandler, Express, Request, Response } from "express";
import {
  messageShape,
  parse,
  Refusal,
  statusOf,
  type Message,
  type Reason,
  type Receipt,
  type VoterStatus,
} from "@ostrakon/protocol";
import { Admission, Problem, readJson, type BodyLimits, type Charge } from "@ostrakon/server-kit";
import type { Elections } from "./elections.js";
import type { Host, HostedElection } from "./hosted-election.js";
import { DOWNLOAD_ADMISSION, MANIFEST_LIMITS, messageAdmission, messageLimits } from "./limits.js";

/** Any other refusal is 422: the message is understood, and wrong. */
const STATUS: Partial<Record<Reason, number>> = {
  malformed: 400,
  "bad-signature": 403,
  "unknown-credential": 403,
  "out-of-turn": 409,
  "not-open": 409,
  closed: 409,
  superseded: 409,
  duplicate: 409,
  "too-many-votes": 409,
};

const refusalAsProblem: ErrorRequestHandler = (error: unknown, _request, _response, next) => {
  next(error instanceof Refusal ? new Problem(STATUS[error.reason] ?? 422, error.reason, error.message) : error);
};

function demandOperator({ headers }: Request, response: Response, token: string): void {
  const [given, wanted] = [headers.authorization ?? "", `Bearer ${token}`].map((text) =>
    createHash("sha256").update(text).digest(),
  );
  if (timingSafeEqual(given, wanted)) return;
  response.set("WWW-Authenticate", "Bearer");
  throw new Problem(401, "not-operator", "Creating an election takes the operator's token.");
}

export function mountApi(app: Express, host: Host, elections: Elections, operatorToken: string): void {
  const messages = new Admission(messageAdmission(Math.max(1, host.engine.threads)));
  const downloads = new Admission(DOWNLOAD_ADMISSION);

  /** Reads a message, and answers with the receipt that `take` gives for it. */
  async function receive(
    request: Request,
    response: Response,
    limits: BodyLimits,
    take: (message: Message) => Promise<Receipt>,
  ): Promise<void> {
    const work = async (charge: Charge): Promise<Receipt> =>
      take(parse(messageShape, await readJson(request, limits, charge), "The message"));
    response.json(await messages.admit(request, response, work));
  }

  async function hosted({ params }: Request<{ election: string }>): Promise<HostedElection> {
    const election = await elections.find(params.election);
    if (!election) throw new Problem(404, "unknown-election", "This ballot box has no such election.");
    return election;
  }

  app.use("/api", (_request, response, next) => {
    response.set("Cache-Control", "no-store");
    next();
  });

  app.get("/api/box", (_request, response) => response.json({ key: host.key.public }));

  app.post("/api/elections", async (request, response) => {
    demandOperator(request, response, operatorToken);
    await receive(request, response, MANIFEST_LIMITS, (message) => elections.create(message));
  });

  app.get("/api/elections/:election", async (request, response) => {
    response.json(statusOf((await hosted(request)).board.state, host.now().toISOString()));
  });

  app.get("/api/elections/:election/voters/:credential", async (request, response) => {
    const voter = (await hosted(request)).board.state.voterWith(request.params.credential);
    if (!voter)
      throw new Problem(404, "unknown-credential", "This credential is not on the roll, or has been replaced.");
    const status: VoterStatus = { group: voter.group, weight: voter.weight, tracker: voter.ballot?.tracker ?? null };
    response.json(status);
  });

  app.post("/api/elections/:election/board", async (request, response) => {
    const election = await hosted(request);
    await receive(request, response, messageLimits(election.board.state.setup), (message) => election.submit(message));
  });

  app.get("/api/elections/:election/board", async (request, response) => {
    const election = await hosted(request);
    const { from = "0" } = request.query;
    if (typeof from !== "string" || !/^\d{1,9}$/.test(from))
      throw new Problem(400, "malformed", "from must be a position.");
    async function* lines(): AsyncIterable<string> {
      for await (const line of election.lines(Number(from))) yield `${line}\n`;
    }
    await downloads.admit(request, response, () =>
      pipeline(lines, response.attachment("board.jsonl").type("application/jsonl")),
    );
  });

  app.use(refusalAsProblem);
}
