import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { loaders, type Messages } from "@ostrakon/locales/certificate";
import { Alert } from "../../ui/focus.js";
import { Field } from "../../ui/form.js";
import { lazyWords } from "../../ui/lazy-words.js";
import type { Booth } from "../booth.js";
import { ProblemAlert } from "../screens/status.js";

const loadEnglish = async (): Promise<Messages> => (await import("@ostrakon/locales/certificate/en")).default;

export const { words, followLanguage } = lazyWords(loadEnglish, loaders);

const file = signal<File | undefined>(undefined);
const password = signal("");

export function signIn(booth: Booth): void {
  const chosen = file.value;
  if (chosen) booth.dispatch({ type: "sign-in", keystore: { file: chosen, password: password.value } });
  else booth.dispatch({ type: "fail", failure: { problem: "unknown-credential", keystoreProblem: "no-file" } });
}

function forget(): void {
  [file.value, password.value] = [undefined, ""];
}

export function Fields({ booth }: { booth: Booth }): JSX.Element {
  useEffect(() => forget, []);
  const occurrence = booth.state.failure;
  // If the credential is unknown and the session names no problem with the file, its holder is not on the roll.
  const shown =
    occurrence?.problem === "unknown-credential" ? (occurrence.keystoreProblem ?? "not-on-roll") : undefined;
  return (
    <>
      {occurrence && shown ? (
        <Alert occurrence={occurrence}>{words.problems[shown]}</Alert>
      ) : (
        <ProblemAlert booth={booth} />
      )}
      <p>{words.namesPublic}</p>
      {/* With `accept`, some phones grey out the very files that it names. */}
      <Field
        id="keystore"
        label={words.file}
        hint={words.fileHint}
        invalid={shown !== undefined && shown !== "wrong-password"}
        type="file"
        onChange={({ currentTarget }) => (file.value = currentTarget.files?.[0])}
      />
      <Field
        id="password"
        label={words.password}
        hint={words.passwordHint}
        invalid={shown === "wrong-password"}
        type="password"
        autocomplete="off"
        value={password.value}
        onInput={({ currentTarget }) => (password.value = currentTarget.value)}
      />
    </>
  );
}
