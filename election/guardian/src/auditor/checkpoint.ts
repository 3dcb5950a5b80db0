import type { EntryRef } from "@ostrakon/protocol";

/** What an auditor remembers between visits. */
export interface Checkpoint {
  /** The last entry that it has checked. The proofs up to this entry are not checked again. */
  readonly verified?: EntryRef;
  /** Entries that it had seen, and that the box has taken back. Each is removed once the board has it again. */
  readonly takenBack?: readonly EntryRef[];
  /** Set in stored notes which say that entries were taken back, but not which ones. */
  readonly rewritten?: boolean;
}

/** Whoever can write here can make the auditor skip proofs, so the checkpoint must be as safe from forgery as a key. */
export interface CheckpointStore {
  readonly checkpoint: Checkpoint;
  saveCheckpoint(checkpoint: Checkpoint): Promise<void>;
}
