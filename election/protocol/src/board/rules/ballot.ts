import { ballotShape, verifyBallot } from "../../ballot.js";
import { demand } from "../../refusal.js";
import { schemeOf } from "../../schemes/schemes.js";
import { parse } from "../../shapes.js";
import { electionOf, type Rule } from "./rule.js";

/** Keeps one voter from filling the board. */
export const MAX_CASTS = 20;

export const ballot: Rule = (state, json, time) => {
  const body = parse(ballotShape, json, "The ballot");
  const { credential, salt, replaces, tracker } = body;
  const { manifest } = state.setup;
  demand(state.closedBoard === undefined && time < state.closes, "closed", "The election has closed.");
  demand(state.phase === "open" && time >= manifest.opens, "not-open", "The election has not opened yet.");
  const voter = state.voterWith(credential);
  demand(voter, "unknown-credential", "The ballot's credential is not on the roll, or has been replaced.");
  demand(
    replaces === (voter.ballot?.tracker ?? null),
    "superseded",
    "The ballot does not follow the voter's last one.",
  );
  demand(schemeOf(manifest).revoting || !voter.ballot, "too-many-votes", "This election allows no second vote.");
  demand(voter.casts < MAX_CASTS, "too-many-votes", `A credential may cast at most ${MAX_CASTS} ballots.`);
  demand(!state.identifiers.has(credential + salt), "duplicate", "A ballot with this identifier has been cast before.");

  const election = electionOf(state);
  return {
    prove: ({ engine }) => verifyBallot(engine, election, voter.group, body),
    apply({ position, hash }) {
      if (!voter.ballot) state.turnout++;
      voter.casts++;
      voter.ballot = { position, hash, tracker };
      state.identifiers.add(credential + salt);
    },
  };
};
