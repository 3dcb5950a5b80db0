import { loaders, type Messages } from "@ostrakon/locales/parts";
import type { Manifest, Text } from "@ostrakon/protocol";
import { lazyWords } from "../../ui/lazy-words.js";
import { translate } from "../../ui/translated.js";

const loadEnglish = async (): Promise<Messages> => (await import("@ostrakon/locales/parts/en")).default;

export const { words, followLanguage } = lazyWords(loadEnglish, loaders);

/** An officer's text as a message's argument, kept from reordering the sentence around it. */
export const isolated = (manifest: Manifest, text: Text): string => `\u2068${translate(manifest, text)}\u2069`;
