/** What a preview and a rehearsal both show. */
import { describe } from "@ostrakon/intl";
import { en as guardianWords } from "@ostrakon/locales/guardian";
import { en as officeWords } from "@ostrakon/locales/office";
import type { SimulationSetup } from "@ostrakon/simulation";
import type { TaskBar } from "../terminal/progress.js";

/** For a trial of an election whose voters have certificates. */
export const CODES_INSTEAD =
  "Only the election's authority can issue certificates, so this trial's voters have voting codes instead. Sign-in by certificate is not tried.";

export const showTasksOn = (bar: TaskBar): Pick<SimulationSetup, "onOfficeTask" | "onGuardianTask"> => ({
  onOfficeTask({ task, done, total }) {
    bar.update(officeWords.tasks[task], done, total);
  },
  onGuardianTask(guardian, task, done, total) {
    bar.update(`Guardian ${guardian}: ${describe(guardianWords, task)}`, done, total);
  },
});
