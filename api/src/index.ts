/** What `ostrakon` and `ostrakon/browser` export. Everything here is promised for good, so add little. */
export { createEngine } from "@ostrakon/crypto-lib/engine";
export { customGroup, groups, KernelUnavailableError, NotAMemberError } from "@ostrakon/crypto-lib";
export type { Engine, EngineOptions, ExpOptions, Group, Job, KernelName, Point } from "@ostrakon/crypto-lib";
export type { OutsourceOptions, OutsourceReport, ServerFault } from "@ostrakon/crypto-lib";
