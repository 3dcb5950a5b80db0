export { SimulatedElection, type SimulatedVoter, type SimulationSetup } from "./election.js";
export { castRandomBallots } from "./random-ballots.js";
export { drawChoices, drawRoll, drawSubset, type Entitlement } from "./draws.js";
