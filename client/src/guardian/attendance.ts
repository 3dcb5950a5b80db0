/** A guardian whose key file is open: visits to the team's elections, one at a time. */
import { signal, type Signal } from "@preact/signals";
import { proxy } from "comlink";
import { isOver, type BoardReview, type GuardianReport, type Notice } from "@ostrakon/guardian";
import type { Manifest } from "@ostrakon/protocol";
import type { ProtocolWorker } from "../workers/protocol-worker.js";
import { pageFailure, type Failure } from "./failure.js";
import { remember } from "./remembered.js";
import type { BoardFile } from "./session/board-copies.js";
import type { GuardianSession, ListedElection, Listener, OpenedKey } from "./session/session.js";

/** How often a page with nothing to do asks the box whether that is still so, and about the team's other elections. */
const FOLLOW_EVERY_MS = 3000;
const LIST_EVERY_MS = 5000;

const pause = (ms: number): Promise<unknown> => new Promise((resume) => setTimeout(resume, ms));

export interface Question {
  readonly review: BoardReview;
  readonly answer: (agrees: boolean) => void;
}

export class Attendance {
  readonly key: OpenedKey;
  readonly box: Signal<string>;
  /** Undefined until the box has answered. */
  readonly elections = signal<readonly ListedElection[] | undefined>(undefined);
  /** The id of the election on the screen. */
  readonly current = signal<string | undefined>(undefined);
  readonly busy = signal(false);
  readonly failure = signal<Failure | undefined>(undefined);
  /** What went wrong at the last visit to each election. Turning to another must not hide it. */
  readonly troubles = signal<Readonly<Partial<Record<string, Failure>>>>({});
  readonly report = signal<GuardianReport | undefined>(undefined);
  readonly question = signal<Question | undefined>(undefined);
  readonly task = signal<{ name: Notice; share: number } | undefined>(undefined);
  readonly news = signal<Notice | undefined>(undefined);
  /** Why the page cannot tell whether its report still holds. */
  readonly outage = signal<Notice | undefined>(undefined);
  readonly #worker: ProtocolWorker<GuardianSession>;
  readonly #files: Signal<readonly BoardFile[]>;
  /** How long each board was when this tab last attended it. */
  readonly #seen = new Map<string, number>();
  #visits = 0;
  #lastVisit = Promise.resolve();

  constructor(
    worker: ProtocolWorker<GuardianSession>,
    files: Signal<readonly BoardFile[]>,
    key: OpenedKey,
    box: string,
  ) {
    this.#worker = worker;
    this.#files = files;
    this.key = key;
    this.box = signal(box);
  }

  get manifest(): Manifest | undefined {
    return this.report.value?.manifest ?? this.#listed?.manifest;
  }

  /** The officer has appointed other cards, and can still appoint this one, such as in the place of a lost key. */
  get awaitsAppointment(): boolean {
    return this.failure.value?.problem.code === "not-appointed" && this.#listed?.guardiansFixed === false;
  }

  /** Attends whichever election needs the guardian. Resolves once the key can have no further use. */
  async stay(): Promise<void> {
    void this.attend();
    for (;;) {
      await pause(LIST_EVERY_MS);
      const phase = this.report.value?.progress.phase;
      if (this.key.format !== 1) await this.#watchTeam();
      else if (phase && isOver(phase) && !this.busy.value) return;
    }
  }

  /** A visit that is under way ends first, once it has only to wait. Without an `election`, takes the most urgent. */
  attend(election = this.current.value): Promise<void> {
    const visit = ++this.#visits;
    this.#lastVisit = this.#lastVisit.then(() => (visit === this.#visits ? this.#visit(visit, election) : undefined));
    return this.#lastVisit;
  }

  /** The key file pins the team, so a box at any address is as good as the first. */
  moveTo(box: string): Promise<void> {
    this.box.value = box;
    return this.attend();
  }

  get #listed(): ListedElection | undefined {
    return this.elections.value?.find(({ id }) => id === this.current.value);
  }

  async #visit(visit: number, chosen: string | undefined): Promise<void> {
    this.busy.value = true;
    this.failure.value = this.outage.value = undefined;
    const outcome = await this.#takeTurns(visit, chosen).catch(pageFailure);
    this.task.value = this.news.value = undefined;
    this.busy.value = false;
    if (outcome && "problem" in outcome) this.#noteTrouble(outcome);
    if (!outcome || visit !== this.#visits) return;
    if ("problem" in outcome) this.failure.value = outcome;
    else if (!isOver(outcome.progress.phase)) void this.#follow(outcome, visit);
    this.#goWhereNeeded();
  }

  async #takeTurns(visit: number, chosen: string | undefined): Promise<GuardianReport | Failure | undefined> {
    const box = this.box.value;
    const listed = await this.#list();
    // The visit itself waits for a box that is silent, but only if the page knows which election to wait for.
    if ("problem" in listed && chosen === undefined) return listed;
    const elections = this.elections.value ?? [];
    // Where the box lists none, attending the first election says what has become of it.
    const election = chosen ?? elections.at(0)?.id ?? this.key.election;
    if (election !== this.current.value) this.report.value = undefined;
    this.current.value = election;
    this.#markSeen(election, elections.find(({ id }) => id === election)?.entries);
    const ports = await this.#worker.ports();
    const listener = proxy(this.#createListener(visit, box));
    const outcome = await this.#worker.call((session) => session.attend({ box, election }, ports, listener));
    this.#files.value = await this.#worker.call((session) => session.loadBoardFiles([election]));
    return outcome;
  }

  async #list(): Promise<ListedElection[] | Failure> {
    const listed = await this.#worker.call((session) => session.listElections(this.box.value));
    if (!("problem" in listed)) this.elections.value = listed;
    return listed;
  }

  async #watchTeam(): Promise<void> {
    if (this.task.value || "problem" in (await this.#list().catch(pageFailure))) return;
    if (this.current.value !== undefined) this.#goWhereNeeded();
    else if (!this.busy.value) void this.attend();
  }

  /** Turns to another election if that may need the guardian, unless there is something to do in this one. */
  #goWhereNeeded(): void {
    if (this.question.value ?? this.task.value ?? !(this.report.value ?? this.failure.value)) return;
    // A visit follows its own election, unless it has stopped for want of an appointment.
    const followed = this.failure.value?.problem.code === "not-appointed" ? undefined : this.current.value;
    const calling = this.elections.value?.find(
      ({ id, entries = 0 }) => id !== followed && entries > (this.#seen.get(id) ?? 0),
    );
    if (calling) void this.attend(calling.id);
  }

  #noteTrouble(trouble: Failure | undefined): void {
    if (this.current.value) this.troubles.value = { ...this.troubles.value, [this.current.value]: trouble };
  }

  #markSeen(election: string, entries = 0): void {
    this.#seen.set(election, Math.max(entries, this.#seen.get(election) ?? 0));
  }

  /** Attends again once the report no longer holds. The notes are not locked meanwhile, so a forgotten tab blocks nobody. */
  async #follow(report: GuardianReport, visit: number): Promise<void> {
    for (;;) {
      await pause(FOLLOW_EVERY_MS);
      if (visit !== this.#visits) return;
      const isOutdated = await this.#worker
        .call((session) => session.checkIfOutdated(this.box.value, report))
        .catch(pageFailure);
      if (visit !== this.#visits) return;
      this.outage.value = typeof isOutdated === "object" ? isOutdated.problem : undefined;
      if (isOutdated === true) return this.attend();
    }
  }

  #createListener(visit: number, box: string): Listener {
    const report = (latest: GuardianReport, files: BoardFile[]): void => {
      this.#files.value = files;
      this.report.value = latest;
      this.task.value = this.news.value = undefined;
      this.#markSeen(latest.manifest.id, latest.progress.entries);
      const takenBack = latest.warnings.find(({ code }) => code === "taken-back");
      this.#noteTrouble(takenBack && { problem: takenBack });
      // Only an address that has shown this team's board is worth coming back to.
      remember(this.key.owner, box);
      this.#goWhereNeeded();
    };
    return {
      report,
      approve: (review, latest, files) =>
        new Promise((resolve) => {
          const answer = (agrees: boolean): void => {
            this.question.value = undefined;
            // The report that came with the question says that the guardian has not agreed.
            if (agrees) this.report.value = undefined;
            resolve(agrees);
          };
          this.question.value = { review, answer };
          report(latest, files);
        }),
      news: (news) => (this.news.value = news),
      task: (name, share) => (this.task.value = { name, share }),
      shouldLeave: () => Promise.resolve(visit !== this.#visits),
    };
  }
}
