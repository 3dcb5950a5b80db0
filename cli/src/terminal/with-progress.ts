import { showProgress, type Progress } from "./progress.js";

/** Shows a progress bar for as long as `work` runs. */
export function withProgress<T>(label: string, work: (update: Progress["update"]) => Promise<T>): Promise<T> {
  const progress = showProgress(label);
  return work(progress.update).finally(() => {
    progress.end();
  });
}
