"yes": "Ja"
"no": "Nein"
blank: Leere Stimme
reopen: Nominierung neu eröffnen
none-of-the-above: Keine dieser Optionen
grade-0: Abzulehnen
grade-1: Schlecht
grade-2: Annehmbar
grade-3: Gut
grade-4: Sehr gut
grade-5: Ausgezeichnet
