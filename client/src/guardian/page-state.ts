/** The state of the guardian's page until a key file is open, and what its buttons do. */
import { signal } from "@preact/signals";
import { MAX_KEY_FILE_BYTES, type Invitation } from "@ostrakon/guardian";
import { readLink, type PageLink } from "@ostrakon/protocol";
import { download } from "../ui/download.js";
import { readSavedFile } from "../ui/saved-file.js";
import { forwardEntropy } from "../workers/entropy.js";
import { ProtocolWorker } from "../workers/protocol-worker.js";
import { Attendance } from "./attendance.js";
import { boxAddressIn } from "./box-address.js";
import { pageFailure, type Failure } from "./failure.js";
import { placeOf, type Place } from "./place.js";
import { recall, remember } from "./remembered.js";
import type { BoardFile } from "./session/board-copies.js";
import type { GuardianSession, NewKeyFile } from "./session/session.js";

/** Marks in the history's state, which outlasts a reload. On the box's copy, both say that the guardian goes on there. */
const TRUSTS_BOX = "trusts the box";
const HAS_KEY_FILE = "has a key file";

export type Screen = "loading" | "save" | "link" | "join" | "load";

export class PageState {
  readonly place: Place;
  readonly screen = signal<Screen>("loading");
  readonly invitation = signal<Invitation | undefined>(undefined);
  readonly newKeyFile = signal<NewKeyFile | undefined>(undefined);
  /** Takes the screen once a key file is open. */
  readonly attendance = signal<Attendance | undefined>(undefined);
  readonly keyFileName = signal("");
  readonly boardFiles = signal<readonly BoardFile[]>([]);
  readonly busy = signal(false);
  readonly failure = signal<Failure | undefined>(undefined);
  readonly #address: string;
  /** The box's copy may reach no other address than its own, wherever the box stood when the key was made. */
  readonly #ownLink: PageLink | undefined;
  readonly #worker: ProtocolWorker<GuardianSession>;
  readonly #stopEntropy: () => void;

  constructor(address: string) {
    this.place = placeOf(address);
    this.#address = address;
    this.#ownLink = this.place === "box" ? readLink(address) : undefined;
    this.#worker = new ProtocolWorker(
      address,
      () => new Worker(new URL("./session/worker.ts", import.meta.url), { type: "module" }),
      async () => (await import("./session/session.js")).GuardianSession,
    );
    this.#stopEntropy = forwardEntropy((events) => this.#worker.call((session) => session.addEntropy(events)));
  }

  /** Without a whole link nobody can join, but a key file holds all that attending needs. */
  async open(): Promise<void> {
    await this.#run(() => this.#listBoardFiles(this.#ownLink?.electionId));
    if (this.#ownLink) await this.#fetchInvitation(this.#address);
    if (history.state === HAS_KEY_FILE) this.screen.value = "load";
    else if (!this.#ownLink) this.screen.value = recall(HAS_KEY_FILE) ? "load" : "link";
    else this.screen.value = history.state === TRUSTS_BOX ? this.#screenAfterLink : "save";
  }

  show(screen: Screen): void {
    this.failure.value = undefined;
    this.screen.value = screen;
  }

  trustBox(): void {
    history.replaceState(TRUSTS_BOX, "");
    this.show(this.#screenAfterLink);
  }

  async takeLink(text: string): Promise<void> {
    if (await this.#fetchInvitation(text)) this.show(this.#screenAfterLink);
  }

  async join(invitation: Invitation, name: string, password: string, repeated: string): Promise<void> {
    const made = await this.#run<NewKeyFile>(async () =>
      password === repeated
        ? this.#worker.call((session) => session.makeKeyFile(invitation, name, password))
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

  /** Only a reload is sure to forget the key, and to give up the lock on its notes. */
  useAnotherKey(): void {
    history.replaceState(HAS_KEY_FILE, "");
    location.reload();
  }

  async load(file: File | undefined, password: string): Promise<void> {
    const invitation = this.invitation.value;
    const key = await this.#run(async () => {
      const bytes = file && (await readSavedFile(file, MAX_KEY_FILE_BYTES).catch(() => undefined));
      if (!bytes) return { problem: { code: "key-file-missing", params: {} } } satisfies Failure;
      return this.#worker.call((session) => session.unlock(bytes, password, invitation?.teamHash));
    });
    if (!key || !file) return;
    remember(HAS_KEY_FILE, "yes");
    await this.#run(() => this.#listBoardFiles(key.election));
    const box = this.#ownLink?.boxUrl ?? invitation?.box ?? boxAddressIn(recall(key.owner) ?? "") ?? key.box;
    this.keyFileName.value = file.name;
    this.attendance.value = new Attendance(this.#worker, this.boardFiles, key, box);
    await this.attendance.value.stay();
    this.#stopEntropy();
    await this.#worker.close();
  }

  get #screenAfterLink(): Screen {
    return this.invitation.value?.appointed === false ? "join" : "load";
  }

  async #fetchInvitation(link: string): Promise<boolean> {
    const invitation = await this.#run(() => this.#worker.call((session) => session.fetchInvitation(link)));
    this.invitation.value = invitation;
    return invitation !== undefined;
  }

  async #listBoardFiles(election?: string): Promise<readonly BoardFile[]> {
    return (this.boardFiles.value = await this.#worker.call((session) =>
      session.loadBoardFiles(election ? [election] : []),
    ));
  }

  /** Runs one action at a time. If it fails, the page shows the failure and the result is undefined. */
  async #run<T extends object>(action: () => Promise<T | Failure>): Promise<T | undefined> {
    if (this.busy.value) return undefined;
    this.busy.value = true;
    this.failure.value = undefined;
    const outcome = await action().catch(pageFailure);
    this.busy.value = false;
    if (!("problem" in outcome)) return outcome;
    this.failure.value = outcome;
    return undefined;
  }
}
