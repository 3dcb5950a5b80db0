export { drawChoices, drawRoll, drawSubset } from "./draws.js";
export { SimulatedElection, type SimulatedVoter, type SimulationSetup } from "./election.js";
export { attendInTurn } from "./guardians.js";
export { castRandomBallots, type CastBallot } from "./random-ballots.js";
