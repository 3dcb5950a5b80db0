/** Everything that the check page says, in the language in use. */
import { en, loaders } from "@ostrakon/locales/check";
import { lazyWords } from "../ui/lazy-words.js";

export const { words, shownLanguage, followLanguage } = lazyWords(en, loaders);
