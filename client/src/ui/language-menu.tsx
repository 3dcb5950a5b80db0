import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { isLanguage, LANGUAGES, type Language } from "@ostrakon/locales/languages";
import { bestOf, pickedLanguage, primaryOf } from "./language.js";

/** A language's name in that language. */
function nativeNameOf(tag: string): string {
  if (isLanguage(tag)) return LANGUAGES[tag].name;
  try {
    const name = new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
    return name.replace(/^./u, (first) => first.toLocaleUpperCase(tag));
  } catch {
    // A manifest allows tags that Intl does not.
    return tag;
  }
}

interface LanguageMenuProps {
  readonly label: string;
  /** The language that is on the screen now. */
  readonly shown: Language;
  /** The languages of the election's texts, which the menu offers besides the page's own. */
  readonly offered?: readonly string[];
}

/** Also marks the document with its language and direction, by which it is spoken, hyphenated and mirrored. */
export function LanguageMenu({ label, shown, offered = [] }: LanguageMenuProps): JSX.Element {
  useLayoutEffect(() => {
    Object.assign(document.documentElement, { lang: shown, dir: LANGUAGES[shown].direction });
  }, [shown]);
  const tags = [...Object.keys(LANGUAGES), ...offered.filter((tag) => !isLanguage(primaryOf(tag)))];
  return (
    <span class="language">
      <select
        aria-label={label}
        value={bestOf(tags)}
        onChange={({ currentTarget }) => (pickedLanguage.value = currentTarget.value)}
      >
        {tags.map((tag) => (
          <option key={tag} value={tag} lang={tag}>
            {nativeNameOf(tag)}
          </option>
        ))}
      </select>
    </span>
  );
}
