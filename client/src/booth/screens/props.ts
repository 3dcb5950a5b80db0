import type { Contest, Manifest } from "@ostrakon/protocol";
import type { Booth } from "../booth.js";

export interface ScreenProps {
  readonly booth: Booth;
  readonly manifest: Manifest;
}

/** For the screens of a voter who has signed in. */
export interface BallotProps extends ScreenProps {
  readonly contests: readonly Contest[];
}
