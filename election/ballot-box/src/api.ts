/** The box's routes (docs/ballot-box.md). */
import type { Express, Request, Response } from "express";
import { depositShape, messageShape, parse, Refusal, statusOf, turnoutOf } from "@ostrakon/protocol";
import type { BallotPlaces, Message, Receipt } from "@ostrakon/protocol";
import { Admission, demandOperator, Problem, refusalsAsProblems } from "@ostrakon/server-kit";
import type { BodyLimits } from "@ostrakon/server-kit";
import { BoardDownloads } from "./board-download.js";
import { demandKnown, type Elections } from "./elections.js";
import { acceptDeposit, voterStatus } from "./finalisation.js";
import type { Host, HostedElection } from "./hosted-election.js";
import { ANSWER_ADMISSION, BASE_LIMITS, DOWNLOAD_ADMISSION, messageAdmission, messageLimits } from "./limits.js";

function positionIn(text: unknown): number {
  if (typeof text !== "string" || !/^\d{1,9}$/.test(text))
    throw new Problem(400, "malformed", "A position is a whole number.");
  return Number(text);
}

export interface Intake {
  readonly operatorToken: string;
  /** The queue of what is posted to the box. */
  readonly messages: Admission;
  onRefusal(reason: string): void;
}

export function mountApi(app: Express, host: Host, elections: Elections, intake: Intake): void {
  const { operatorToken, messages } = intake;
  // Voters with code sheets need single entries, so slow downloads must not take their places.
  const singleEntries = new Admission(messageAdmission(host.engine.threads));
  const downloads = new Admission(DOWNLOAD_ADMISSION);
  const boards = new BoardDownloads();
  const answers = new Admission(ANSWER_ADMISSION);
  // Voters need the status, so a long turnout that is read slowly must not take its place.
  const turnouts = new Admission(ANSWER_ADMISSION);

  /** For an answer that grows with the election. */
  const sendLarge = (request: Request, response: Response, answer: object, admission = answers): Promise<unknown> =>
    admission.admit(request, response, (charge) => {
      const bytes = Buffer.from(JSON.stringify(answer));
      charge(bytes.length);
      return Promise.resolve(response.type("json").send(bytes));
    });

  /** Reads a message, and answers with the receipt that `take` gives for it. */
  function receive(
    request: Request,
    response: Response,
    limits: BodyLimits,
    take: (message: Message, onRepeat: () => void) => Promise<Receipt>,
  ): Promise<void> {
    response.once("close", () => {
      const { reason } = response.locals as { reason?: string };
      if (reason) intake.onRefusal(reason);
    });
    return messages.answer(request, response, limits, (json, onRepeat) =>
      take(parse(messageShape, json, "The message"), onRepeat),
    );
  }

  const hosted = ({ params }: Request<{ election: string }>): Promise<HostedElection> =>
    elections.demand(params.election);

  app.use("/api", (_request, response, next) => {
    response.set("Cache-Control", "no-store");
    next();
  });

  app.get("/api/box", (_request, response) =>
    response.json({ key: host.key.public, clock: new Date(host.clock.read().now).toISOString() }),
  );

  app.post("/api/elections", async (request, response) => {
    demandOperator(request, response, operatorToken);
    await receive(request, response, BASE_LIMITS, (message) => elections.create(message));
  });

  app.get("/api/elections/:election", async (request, response) => {
    const election = await hosted(request);
    const { board, times } = election;
    const ballotsPending = await election.hasPendingBallots(times.now);
    await sendLarge(request, response, { ...statusOf(board, times.now), ...times, ballotsPending });
  });

  app.get("/api/elections/:election/voters/:credential", async (request, response) => {
    const status = await voterStatus(host.store, (await hosted(request)).board, request.params.credential);
    if (!status)
      throw new Problem(404, "unknown-credential", "This credential is not on the roll, or has been replaced.");
    response.json(status);
  });

  app.get("/api/elections/:election/changes", async (request, response) => {
    await sendLarge(request, response, { changes: (await hosted(request)).board.state.changes });
  });

  app.get("/api/elections/:election/ballots/:tracker", async (request, response) => {
    const trace = (await hosted(request)).board.state.traces.get(request.params.tracker);
    if (!trace) throw new Problem(404, "unknown-ballot", "No ballot on the board has this tracker.");
    const { ballot, confirmation, successor } = trace;
    response.json({
      position: ballot.position,
      confirmedAt: confirmation?.position,
      replacedAt: successor?.position,
    } satisfies BallotPlaces);
  });

  app.get("/api/elections/:election/turnout", async (request, response) => {
    await sendLarge(request, response, turnoutOf((await hosted(request)).board.state), turnouts);
  });

  app.post("/api/elections/:election/finalisation-codes", async (request, response) => {
    const { board } = await hosted(request);
    await messages.answer(request, response, BASE_LIMITS, async (json) => ({
      stored: await acceptDeposit(host.store, board, parse(depositShape, json, "The deposit")),
    }));
  });

  app.post("/api/elections/:election/board", async (request, response) => {
    const election = demandKnown(await elections.findAsLoaded(request.params.election));
    await receive(request, response, messageLimits(election.board.state.setup), async (message, onRepeat) => {
      const { length } = election.board;
      const receipt = await election.submit(message);
      // Anybody can copy a message from the board, and send it without end.
      if (receipt.position < length) onRepeat();
      return receipt;
    });
  });

  app.get("/api/elections/:election/board", async (request, response) => {
    const election = await hosted(request);
    const from = positionIn(request.query.from ?? "0");
    await downloads.admit(request, response, () => boards.send(election, from, response));
  });

  app.get("/api/elections/:election/board/:position", async (request, response) => {
    const election = await hosted(request);
    await singleEntries.admit(request, response, async (charge) => {
      for await (const line of election.lines(positionIn(request.params.position))) {
        charge(line.length);
        return response.type("json").send(line);
      }
      throw new Problem(404, "unknown-entry", "The board has no entry there.");
    });
  });

  app.use(refusalsAsProblems(Refusal));
}
