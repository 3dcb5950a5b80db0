# The languages of the voters' pages and letters. To add one, add a line here and a folder with the same files as de/.
# A tag has no region, and `name` is in the language itself.
# `locale` decides how numbers, lists and times are written, where that is not by the language's own tag.
en: { name: English, direction: ltr, locale: en-GB }
de: { name: Deutsch, direction: ltr }
fr: { name: Français, direction: ltr }
es: { name: Español, direction: ltr }
# Latin digits, like those of the codes that the voter compares with the screen.
ar: { name: العربية, direction: rtl, locale: ar-u-nu-latn }
