/** What saves a guardian some steps at the next visit. None of it is trusted, and the page works without it. */

const keyOf = (name: string): string => `ostrakon-guardian ${name}`;

export function recall(name: string): string | undefined {
  try {
    return localStorage.getItem(keyOf(name)) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(name: string, value: string): void {
  try {
    localStorage.setItem(keyOf(name), value);
  } catch {
    // The storage is full or forbidden, which the notes report.
  }
}
