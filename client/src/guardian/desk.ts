/** The state of the guardian's page, and what its buttons do. */
import { signal } from "@preact/signals";
import { proxy } from "comlink";
import { MAX_KEY_FILE_BYTES, type BoardReview, type GuardianReport, type Invitation } from "@ostrakon/guardian";
import { BOARD_FILE } from "@ostrakon/transport";
import { download } from "../ui/download.js";
import { readSavedFile } from "../ui/saved-file.js";
import { forwardEntropy } from "../workers/entropy.js";
import { ProtocolWorker } from "../workers/protocol-worker.js";
import type { BoardFile } from "./session/board-copies.js";
import type { GuardianSession, Listener, NewKeyFile, Problem } from "./session/session.js";

const FAULT = "This page has stopped working. Reload it, and load your key file again. Nothing is lost.";
/** How often a page with nothing to do asks the box whether that is still so. */
const FOLLOW_EVERY_MS = 3000;
/** In the history's state, which outlasts a reload. */
const HAS_KEY_FILE = "has a key file";

export const boardFileName = (index: number): string => (index === 0 ? BOARD_FILE : `board-${index + 1}.jsonl`);

export class Desk {
  readonly screen = signal<"loading" | "join" | "load" | "attend">("loading");
  readonly invitation = signal<Invitation | undefined>(undefined);
  /** The key file that was made here. */
  readonly made = signal<NewKeyFile | undefined>(undefined);
  /** The key file that is in use. */
  readonly loaded = signal<{ guardian: string; file: string } | undefined>(undefined);
  readonly boardFiles = signal<readonly BoardFile[]>([]);
  /** The guardian has saved the board since signing it. */
  readonly hasSavedBoard = signal(false);
  readonly busy = signal(false);
  readonly problem = signal<Problem | undefined>(undefined);
  readonly report = signal<GuardianReport | undefined>(undefined);
  readonly question = signal<{ review: BoardReview; answer: (agrees: boolean) => void } | undefined>(undefined);
  readonly task = signal<{ name: string; share: number } | undefined>(undefined);
  readonly news = signal("");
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
    const invitation = await this.#try(async () => {
      await this.#listBoardFiles();
      return this.#worker.call((session) => session.invitation());
    });
    this.invitation.value = invitation;
    this.screen.value = invitation && !invitation.appointed && history.state !== HAS_KEY_FILE ? "join" : "load";
  }

  show(screen: "join" | "load"): void {
    this.problem.value = undefined;
    this.screen.value = screen;
  }

  async join(name: string, password: string, repeated: string): Promise<void> {
    const made = await this.#try<NewKeyFile>(async () =>
      password === repeated
        ? this.#worker.call((session) => session.makeKeyFile(name, password))
        : { problem: "The two passwords differ.", about: "password" },
    );
    if (!made) return;
    this.made.value = made;
    this.save();
    this.show("load");
  }

  save(): void {
    if (this.made.value) download(this.made.value.name, "application/json", this.made.value.text);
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
    const opened = await this.#try(async () => {
      const bytes = file && (await readSavedFile(file, MAX_KEY_FILE_BYTES).catch(() => undefined));
      if (!bytes) return { problem: "Choose your key file.", about: "file" as const };
      return this.#worker.call((session) => session.unlock(bytes, password));
    });
    if (!opened || !file) return;
    this.invitation.value = opened.invitation;
    this.loaded.value = { guardian: opened.name, file: file.name };
    this.screen.value = "attend";
    await this.attend();
  }

  async attend(): Promise<void> {
    if (this.busy.value) return;
    const visit = ++this.#visits;
    const report = await this.#try(async () => {
      const ports = await this.#worker.ports();
      const outcome = await this.#worker.call((session) => session.attend(ports, proxy(this.#listener())));
      await this.#listBoardFiles();
      return outcome;
    });
    this.task.value = undefined;
    this.news.value = "";
    if (report?.stage === "counted") {
      this.#stopEntropy();
      await this.#worker.close();
    } else if (report) void this.#follow(report, visit);
  }

  /** Attends again once the report no longer holds. It has no lock meanwhile, so a forgotten tab stops no other. */
  async #follow(report: GuardianReport, visit: number): Promise<void> {
    for (;;) {
      await new Promise((resume) => setTimeout(resume, FOLLOW_EVERY_MS));
      if (visit !== this.#visits) return;
      const isOutdated = await this.#worker
        .call((session) => session.isOutdated(report))
        .catch(() => ({ problem: FAULT }));
      if (visit !== this.#visits) return;
      this.news.value =
        typeof isOutdated === "object" ? `${isOutdated.problem} What you see here may be out of date.` : "";
      if (isOutdated === true) return this.attend();
    }
  }

  async #listBoardFiles(): Promise<void> {
    this.boardFiles.value = await this.#worker.call((session) => session.boardFiles());
  }

  #listener(): Listener {
    const report = (latest: GuardianReport, files: BoardFile[]): void => {
      this.boardFiles.value = files;
      this.report.value = latest;
      this.task.value = undefined;
      this.news.value = "";
    };
    return {
      report,
      approve: (review, latest, files) =>
        new Promise((resolve) => {
          const answer = (agrees: boolean): void => {
            this.question.value = undefined;
            // Its headline is for a guardian who says no.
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

  /** One action at a time. Its problem is shown, and gives undefined. */
  async #try<T extends object>(action: () => Promise<T | Problem>): Promise<T | undefined> {
    if (this.busy.value) return undefined;
    this.busy.value = true;
    this.problem.value = undefined;
    const outcome = await action().catch((error: unknown): Problem => {
      console.error(error);
      return { problem: FAULT };
    });
    this.busy.value = false;
    if (!("problem" in outcome)) return outcome;
    this.problem.value = outcome;
    return undefined;
  }
}
