/** The state of the guardian's page, and what its buttons do. */
import { signal } from "@preact/signals";
import { proxy } from "comlink";
import { MAX_KEY_FILE_BYTES, type BoardReview, type GuardianReport, type Invitation } from "@ostrakon/protocol";
import { download } from "../ui/download.js";
import { readSavedFile } from "../ui/saved-file.js";
import { forwardEntropy } from "../workers/entropy.js";
import { ProtocolWorker } from "../workers/protocol-worker.js";
import type { GuardianSession, Listener, Problem } from "./session/session.js";

const FAULT = "This page has stopped working. Reload it, and load your key file again. Nothing is lost.";

export class Desk {
  readonly screen = signal<"loading" | "join" | "load" | "attend">("loading");
  readonly invitation = signal<Invitation | undefined>(undefined);
  /** The key file that was made here. */
  readonly made = signal<string | undefined>(undefined);
  readonly busy = signal(false);
  readonly problem = signal<Problem | undefined>(undefined);
  readonly report = signal<GuardianReport | undefined>(undefined);
  readonly question = signal<{ review: BoardReview; answer: (agrees: boolean) => void } | undefined>(undefined);
  readonly task = signal<{ name: string; share: number } | undefined>(undefined);
  readonly news = signal("");
  readonly #worker: ProtocolWorker<GuardianSession>;
  readonly #stopEntropy: () => void;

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
    const invitation = await this.#try(() => this.#worker.call((session) => session.invitation()));
    this.invitation.value = invitation;
    this.screen.value = invitation && !invitation.appointed ? "join" : "load";
  }

  show(screen: "join" | "load"): void {
    this.problem.value = undefined;
    this.screen.value = screen;
  }

  async join(name: string, password: string, repeated: string): Promise<void> {
    const made = await this.#try<{ text: string }>(async () =>
      password === repeated
        ? this.#worker.call((session) => session.makeKeyFile(name, password))
        : { problem: "The two passwords differ.", about: "password" },
    );
    if (!made) return;
    this.made.value = made.text;
    this.save();
    this.show("load");
  }

  save(): void {
    if (this.made.value) download("guardian-key.json", "application/json", this.made.value);
  }

  async load(file: File | undefined, password: string): Promise<void> {
    const invitation = await this.#try(async () => {
      const bytes = file && (await readSavedFile(file, MAX_KEY_FILE_BYTES).catch(() => undefined));
      if (!bytes) return { problem: "Choose your key file.", about: "file" as const };
      return this.#worker.call((session) => session.unlock(bytes, password));
    });
    if (!invitation) return;
    this.invitation.value = invitation;
    this.screen.value = "attend";
    await this.attend();
  }

  async attend(): Promise<void> {
    await this.#try(async () => {
      const ports = await this.#worker.ports();
      return this.#worker.call((session) => session.attend(ports, proxy(this.#listener())));
    });
    this.task.value = undefined;
    if (this.report.value?.stage !== "counted") return;
    this.#stopEntropy();
    await this.#worker.close();
  }

  #listener(): Listener {
    const report = (latest: GuardianReport): void => {
      this.report.value = latest;
      this.task.value = undefined;
      this.news.value = "";
    };
    return {
      report,
      approve: (review, latest) =>
        new Promise((resolve) => {
          const answer = (agrees: boolean): void => {
            this.question.value = undefined;
            // Its headline is for a guardian who says no.
            if (agrees) this.report.value = undefined;
            resolve(agrees);
          };
          this.question.value = { review, answer };
          report(latest);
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
