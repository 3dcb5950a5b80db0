/** A module of its own, so that it can be loaded on demand. Browsers hide the causes that it names, and never load it. */
export { connectionFault } from "@ostrakon/crypto-lib";
