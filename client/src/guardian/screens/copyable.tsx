import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { en as pageWords } from "@ostrakon/locales/guardian-page";
import { copyOrSelect } from "../../ui/clipboard.js";

/** A line of text, and a button that copies it. */
export function Copyable({ id, text, label }: { id: string; text: string; label: string }): JSX.Element {
  const copied = useSignal(false);
  const element = useRef<HTMLElement>(null);
  async function copy(): Promise<void> {
    if (element.current) copied.value = (await copyOrSelect(element.current)) === "copied";
  }
  return (
    <>
      <p>
        <code id={id} class="copyable" ref={element}>
          {text}
        </code>
      </p>
      {"clipboard" in navigator && (
        <button type="button" onClick={() => void copy()}>
          {copied.value ? pageWords.copied : label}
        </button>
      )}
    </>
  );
}
