export { FortunaGenerator } from "@ostrakon/prng";
