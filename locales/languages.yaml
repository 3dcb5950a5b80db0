# The languages of the voters' pages and letters. Each has a folder here, and its name is in its own words.
# `locale` decides how numbers, lists and times are written, where that is not by the language's own tag.
en: { name: English, direction: ltr, locale: en-GB }
de: { name: Deutsch, direction: ltr }
fr: { name: Français, direction: ltr }
es: { name: Español, direction: ltr }
ar: { name: العربية, direction: rtl }
