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

/** For the screen of the contest at this position on the ballot. */
export interface ContestProps extends BallotProps {
  readonly at: number;
}
