/** Loads the certificate form on demand, so that an election with voting codes never downloads it. */
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Booth } from "../booth.js";
import { ProblemAlert } from "../screens/status.js";
import type * as Form from "./form.js";

const form = signal<typeof Form | undefined>(undefined);

async function load(booth: Booth): Promise<void> {
  const fail = booth.on({ type: "fail", failure: { problem: "unreachable" } });
  const loaded = await import("./form.js").catch(fail);
  if (!loaded) return;
  await loaded.followLanguage(fail);
  form.value = loaded;
}

/** If the form has failed to load, only a reload helps, since browsers remember a failed import. */
export function signInByCertificate(booth: Booth): void {
  if (form.value) form.value.signIn(booth);
  else if (booth.state.failure) location.reload();
}

/** Takes the place of the code's field and of the alert above it. */
export function CertificateFields({ booth }: { booth: Booth }): JSX.Element {
  useEffect(() => void load(booth), [booth]);
  const Fields = form.value?.Fields;
  return Fields ? <Fields booth={booth} /> : <ProblemAlert booth={booth} />;
}
