import { loadGmpAddon } from "@ostrakon/crypto-lib/gmp";
import { variants } from "../support/kernels.js";
import { remoteLanes } from "./remote-machine.js";

/** scripts/check-lanes.js names other builds here, each with the command that runs it. */
const drivers = Object.entries(JSON.parse(process.env.OSTRAKON_LANE_DRIVERS ?? "{}"));

/** For each variant, an addon that has no other. The kernel would take only the fastest, and pass over a wrong one. */
export const laneAddons = [
  ...variants.map((variant) => ({ name: variant.name, lanes: () => ({ variants: [variant] }) })),
  ...drivers.map(([name, command]) => ({ name, lanes: () => remoteLanes(name, command) })),
].map(({ name, lanes }) => ({ name, load: () => ({ ...loadGmpAddon(), ...lanes() }) }));
