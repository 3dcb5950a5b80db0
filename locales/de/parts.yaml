rankHint: Wählen Sie die Optionen der Reihe nach, zuerst Ihre erste Wahl.
rankAny: Ordnen Sie so viele ein, wie Sie möchten.
rankUpTo: Ordnen Sie bis zu {max, number} ein.
rankAtLeast: Ordnen Sie mindestens {min, plural, one {eine} other {#}} ein.
rankBetween: Ordnen Sie {min, number} bis {max, number} ein.
rankExactly: Ordnen Sie {count, plural, one {eine} other {#}} ein.
orBlank: Sie können auch keine einordnen und die Auswahl leer lassen.
runOff: Scheidet Ihre erste Wahl aus, geht Ihre Stimme an die nächste, aber nie an eine Option ohne Rang.
transferable: Scheidet Ihre erste Wahl aus oder hat sie mehr Stimmen als nötig, geht Ihre Stimme ganz oder zum Teil an die nächste, aber nie an eine Option ohne Rang.
schulze: Die Optionen werden paarweise verglichen, und Ihre Stimme zählt für die höher eingeordnete, wobei alle ohne Rang gleichauf zuletzt stehen.
reopen: Jeder Sitz, den diese Option gewinnt, bleibt unbesetzt.
rankingsPublished: Nach dem Ende der Wahl werden die Rangfolgen gemischt und ohne die Namen der Wählenden veröffentlicht. Wer Ihre genaue Rangfolge kennt, könnte sie wiedererkennen.
ranked: "{count, number} von {max, number} gewählt"
rank: Rang {rank, number}
tooMany: Sie können höchstens {max, number} Optionen einordnen. Entfernen Sie eine, um eine andere zu wählen.
tooFew: Ordnen Sie mindestens {min, plural, one {eine Option} other {# Optionen}} ein, um fortzufahren.
order: Ihre Rangfolge
noneRanked: Noch hat keine Option einen Rang.
orderHint: Verschieben Sie eine Option mit ihren Pfeilen oder ihrer Nummer, oder ziehen Sie sie an den Punkten.
equalHint: „=“ gibt ihr denselben Rang wie der Option darüber.
startAgain: Neu beginnen
undo: Rangfolge zurückholen
rankOf: Rang von {option}
up: "{option} nach oben"
down: "{option} nach unten"
equal: "{option} gleichauf mit der Option darüber"
remove: "{option} entfernen"

placed: "{option} hat jetzt Rang {rank, number} von {ranks, number}."
shares: "{option} teilt sich jetzt Rang {rank, number} von {ranks, number}."
removed: "{option} hat keinen Rang mehr."
cleared: Ihre Rangfolge wurde gelöscht.
restored: Ihre Rangfolge ist wieder da.

gradeHint: Bewerten Sie jede Option, von „{lowest}“ (am schlechtesten) bis „{highest}“ (am besten).
ungraded: Eine Option ohne Bewertung zählt als „{lowest}“.
total: Die Bewertungen jeder Option werden addiert, und die höchste Summe liegt vorn.
majorityJudgment: Vorn liegt die Option mit der besten mittleren Bewertung (Median) aller Wählenden. Wenn Sie gar nichts bewerten, bleibt die Auswahl leer.
graded: "{count, number} von {max, number} bewertet"
clearGrade: Bewertung aufheben

writeIn: "{count, plural, one {Einen anderen Namen eintragen} other {Andere Namen eintragen}}"
nameIsTheChoice: Ein eingetragener Name ersetzt jede andere Auswahl.
nameIsAChoice: Jeder eingetragene Name zählt als eine gewählte Option.
nameLength: Ein Name darf {count, number} Buchstaben haben, mit Umlauten oder in anderen Schriften weniger.
namesPublished: Eingetragene Namen können wörtlich veröffentlicht werden.
stayAnonymous: Schreiben Sie nichts dazu, was Sie erkennbar macht.
onlyName: Name
nthName: Name {nth, number}
noChoiceLeft: Ihre Auswahl ist voll. Nehmen Sie etwas zurück, um hier zu schreiben.
tooManyWithNames: Sie können höchstens {max, number} Optionen wählen, eingetragene Namen mitgezählt. Nehmen Sie eine zurück, um eine andere zu wählen.
tooLong: "Dieser Name ist zu lang. Kürzen Sie ihn um {count, plural, one {ein Zeichen} other {# Zeichen}}."
repeated: Diesen Namen haben Sie schon eingetragen. Entfernen Sie ihn, oder ergänzen Sie ihn, wenn Sie jemand anderen meinen.
listed: „{option}“ steht auf der Liste. Wählen Sie die Option dort, oder ergänzen Sie den Namen, wenn Sie jemand anderen meinen.
tickInstead: „{option}“ wählen
namesCleared: Ihre Eintragung wurde gelöscht.

withdrawn: "{option} wurde zurückgezogen und kann nicht gewinnen. Ihre übrige Antwort zählt weiterhin."
answer:
  equal: geteilter Rang
  restUnranked: Die übrigen Optionen haben keinen Rang.
  noGrade: Keine Bewertung (zählt als schlechteste)
  writtenIn: selbst eingetragen
