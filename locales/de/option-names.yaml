"yes": "Ja"
"no": "Nein"
blank: Leere Stimme
