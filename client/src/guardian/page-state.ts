/** The state of the guardian's page, and what its buttons do. */
import { signal } from "@preact/signals";
import { proxy } from "comlink";
import { MAX_KEY_FILE_BYTES } from "@ostrakon/guardian";
import type { BoardReview, GuardianReport, Invitation, Notice } from "@ostrakon/guardian";
import { BOARD_FILE } from "@ostrakon/transport";
import { download } from "../ui/download.js";
import { readSavedFile } from "../ui/saved-file.js";
import { forwardEntropy } from "../workers/entropy.js";
import { ProtocolWorker } from "../workers/protocol-worker.js";
import type { BoardFile } from "./session/board-copies.js";
import type { Failure, GuardianSession, Listener, NewKeyFile } from "./session/session.js";

const PAGE_FAILED: Failure = { problem: { code: "page-failed", params: {} } };
/** How often a page with nothing to do asks the box whether that is still so. */
const FOLLOW_EVERY_MS = 3000;
/** A mark in the history's state, which outlasts a reload. */
const HAS_KEY_FILE = "has a key file";

export const boardFileName = (index: number): string => (index === 0 ? BOARD_FILE : `board-${index + 1}.jsonl`);

export class PageState {
  readonly screen = signal<"loading" | "join" | "load" | "attend">("loading");
  readonly invitation = signal<Invitation | undefined>(undefined);
  readonly newKeyFile = signal<NewKeyFile | undefined>(undefined);
  readonly keyInUse = signal<{ guardian: string; file: string } | undefined>(undefined);
  readonly boardFiles = signal<readonly BoardFile[]>([]);
  /** The guardian has saved the board since signing it. */
  readonly hasSavedBoard = signal(false);
  readonly busy = signal(false);
  readonly failure = signal<Failure | undefined>(undefined);
  readonly report = signal<GuardianReport | undefined>(undefined);
  readonly question = signal<{ review: BoardReview; answer: (agrees: boolean) => void } | undefined>(undefined);
  readonly task = signal<{ name: Notice; share: number } | undefined>(undefined);
  readonly news = signal<Notice | undefined>(undefined);
  /** Why the page cannot tell whether its report still holds. */
  readonly outage = signal<Notice | undefined>(undefined);
  readonly #worker: ProtocolWorker<GuardianSession>;
  readonly #stopEntropy: () => void;
  #visits = 0;

  constructor(link: string) {
    this.#worker = new ProtocolWorker(
      link,
      () => new Worker(new URL("./session/worker.ts", import.meta.url), { type: "module" }),
      async () => (await import("./session/session.js")).GuardianSession,
    );
    this.#stopEntropy = forwardEntropy((events) => this.#worker.call((session) => session.addEntropy(events)));
  }

  /** Without a whole link nobody can join, but a key file holds all that attending needs. */
  async open(): Promise<void> {
    const invitation = await this.#run(async () => {
      await this.#listBoardFiles();
      return this.#worker.call((session) => session.fetchInvitation());
    });
    this.invitation.value = invitation;
    this.screen.value = invitation && !invitation.appointed && history.state !== HAS_KEY_FILE ? "join" : "load";
  }

  show(screen: "join" | "load"): void {
    this.failure.value = undefined;
    this.screen.value = screen;
  }

  async join(name: string, password: string, repeated: string): Promise<void> {
    const made = await this.#run<NewKeyFile>(async () =>
      password === repeated
        ? this.#worker.call((session) => session.makeKeyFile(name, password))
        : { problem: { code: "password-repeated-wrongly", params: {} } },
    );
    if (!made) return;
    this.newKeyFile.value = made;
    this.saveKeyFile();
    this.show("load");
  }

  saveKeyFile(): void {
    if (this.newKeyFile.value) download(this.newKeyFile.value.name, "application/json", this.newKeyFile.value.text);
  }

  saveBoard(index: number): void {
    download(boardFileName(index), "application/jsonl", this.boardFiles.value[index].text);
    if (index === 0 && this.report.value?.signed) this.hasSavedBoard.value = true;
  }

  /** Only a reload is sure to forget the key, and to give up the lock on its notes. */
  useAnotherKey(): void {
    history.replaceState(HAS_KEY_FILE, "");
    location.reload();
  }

  async load(file: File | undefined, password: string): Promise<void> {
    const opened = await this.#run(async () => {
      const bytes = file && (await readSavedFile(file, MAX_KEY_FILE_BYTES).catch(() => undefined));
      if (!bytes) return { problem: { code: "key-file-missing", params: {} } } satisfies Failure;
      return this.#worker.call((session) => session.unlock(bytes, password));
    });
    if (!opened || !file) return;
    this.invitation.value = opened.invitation;
    this.keyInUse.value = { guardian: opened.name, file: file.name };
    this.screen.value = "attend";
    await this.attend();
  }

  async attend(): Promise<void> {
    if (this.busy.value) return;
    const visit = ++this.#visits;
    this.outage.value = undefined;
    const report = await this.#run(async () => {
      const ports = await this.#worker.ports();
      const outcome = await this.#worker.call((session) => session.attend(ports, proxy(this.#createListener())));
      await this.#listBoardFiles();
      return outcome;
    });
    this.task.value = undefined;
    this.news.value = undefined;
    if (report?.stage === "counted") {
      this.#stopEntropy();
      await this.#worker.close();
    } else if (report) void this.#follow(report, visit);
  }

  /** Attends again once the report no longer holds. The notes are not locked meanwhile, so a forgotten tab blocks nobody. */
  async #follow(report: GuardianReport, visit: number): Promise<void> {
    for (;;) {
      await new Promise((resume) => setTimeout(resume, FOLLOW_EVERY_MS));
      if (visit !== this.#visits) return;
      const isOutdated = await this.#worker.call((session) => session.checkIfOutdated(report)).catch(() => PAGE_FAILED);
      if (visit !== this.#visits) return;
      this.outage.value = typeof isOutdated === "object" ? isOutdated.problem : undefined;
      if (isOutdated === true) return this.attend();
    }
  }

  async #listBoardFiles(): Promise<void> {
    this.boardFiles.value = await this.#worker.call((session) => session.loadBoardFiles());
  }

  #createListener(): Listener {
    const report = (latest: GuardianReport, files: BoardFile[]): void => {
      this.boardFiles.value = files;
      this.report.value = latest;
      this.task.value = undefined;
      this.news.value = undefined;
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
    };
  }

  /** Runs one action at a time. If it fails, the page shows the failure and the result is undefined. */
  async #run<T extends object>(action: () => Promise<T | Failure>): Promise<T | undefined> {
    if (this.busy.value) return undefined;
    this.busy.value = true;
    this.failure.value = undefined;
    const outcome = await action().catch((error: unknown): Failure => {
      console.error(error);
      return { ...PAGE_FAILED };
    });
    this.busy.value = false;
    if (!("problem" in outcome)) return outcome;
    this.failure.value = outcome;
    return undefined;
  }
}
