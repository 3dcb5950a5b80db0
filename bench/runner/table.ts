/** A limit on a figure. `aim` is what is hoped for beyond it. */
export type Target = ({ readonly atMost: number } | { readonly atLeast: number }) & { readonly aim?: number };

export interface Finding {
  readonly what: string;
  readonly where: string;
  /** Undefined if it could not be measured here, which `detail` explains. */
  readonly value: number | undefined;
  readonly target?: Target;
  readonly detail?: string;
}

export function passes({ value, target }: Finding): boolean {
  if (!target || value === undefined) return true;
  if (!Number.isFinite(value)) return false;
  return "atMost" in target ? value <= target.atMost : value >= target.atLeast;
}

export const figure = (value: number): string =>
  String(Number(value.toPrecision(value >= 100 ? 4 : value < 1 ? 2 : 3)));

/** One time as a multiple of another. */
export const versus = (ms: number, otherMs: number): Pick<Finding, "value" | "detail"> => ({
  value: ms / otherMs,
  detail: `${figure(ms)} against ${figure(otherMs)} ms`,
});

export function printHeading(title: string): void {
  console.log(`\n## ${title}\n\n| Work | Where | Measured | Must | Aim | Verdict | Detail |\n|${" --- |".repeat(7)}`);
}

/** A row of a Markdown table. */
export function printFinding(finding: Finding): void {
  const { what, where, value, target, detail = "" } = finding;
  const must = target && ("atMost" in target ? `≤ ${target.atMost}` : `≥ ${target.atLeast}`);
  const verdict = value === undefined ? "not run" : target && (passes(finding) ? "pass" : "MISS");
  const cells = [what, where, value === undefined ? "" : figure(value), must, target?.aim, verdict, detail];
  console.log(`| ${cells.map((cell) => cell ?? "").join(" | ")} |`);
}
