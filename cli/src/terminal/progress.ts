const REDRAW_MS = 100;
const LOG_EVERY_MS = 5000;
const WIDTH = 30;

export interface Progress {
  readonly update: (done: number, total: number) => void;
  end(): void;
}

/** A bar on a terminal's standard error, and a line now and then anywhere else. */
export function showProgress(label: string): Progress {
  const { stderr } = process;
  let last = performance.now();
  let drawn = false;
  return {
    update(done, total) {
      if (performance.now() - last < (stderr.isTTY ? REDRAW_MS : LOG_EVERY_MS)) return;
      last = performance.now();
      const share = Math.min(1, done / total);
      const bar = "#".repeat(Math.round(share * WIDTH)).padEnd(WIDTH, ".");
      stderr.write(
        stderr.isTTY ? `\r${label} [${bar}] ${Math.floor(100 * share)}%` : `${label}: ${Math.floor(100 * share)}%\n`,
      );
      drawn = stderr.isTTY;
    },
    end() {
      if (drawn) stderr.write("\r\x1b[K");
    },
  };
}

/** Shows one progress bar at a time, for the task that reported last. */
export class TaskBar {
  #task = "";
  #bar: Progress | undefined;

  readonly update = (task: string, done: number, total: number): void => {
    if (task !== this.#task) {
      this.end();
      [this.#task, this.#bar] = [task, showProgress(task)];
    }
    this.#bar?.update(done, total);
  };

  end(): void {
    this.#bar?.end();
    [this.#task, this.#bar] = ["", undefined];
  }
}
