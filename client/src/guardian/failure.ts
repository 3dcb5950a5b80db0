import type { Notice } from "@ostrakon/guardian";

/** A `GuardianError` as data, since an error loses its fields on the way from a worker to the page. */
export interface Failure {
  readonly problem: Notice;
  readonly isFailedCheck?: boolean;
}

/** For an error that nobody foresaw, such as a worker that has died. */
export function pageFailure(error: unknown): Failure {
  console.error(error);
  return { problem: { code: "page-failed", params: {} } };
}
