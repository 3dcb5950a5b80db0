# Model-written. No native speaker has reviewed it.

name: Stimmabgabe
languageMenu: Sprache
trial: Probewahl
loading: Die Wahl wird geladen …
notLoaded: Die Wahl kann nicht angezeigt werden
tryAgain: Erneut versuchen
questions: "Fragen:"

signIn: Zur Stimmabgabe anmelden
closesAt: Die Stimmabgabe endet am {time}.
notOpen: Die Stimmabgabe hat noch nicht begonnen
opensByItself: Sie können diese Seite offen lassen. Sie geht von selbst weiter, sobald die Stimmabgabe beginnt.
opensAt: Die Stimmabgabe beginnt am {time}, sobald die Wahlleitung sie eröffnet hat.
opensOnCue: Die Stimmabgabe beginnt, sobald die Wahlleitung sie startet.
closed: Die Stimmabgabe ist beendet
closedLookUp: Es können keine Stimmen mehr abgegeben werden. Wenn Sie abgestimmt haben, können Sie sich anmelden und sehen, ob Ihre Stimme zählt.
cancelled: Die Wahl wurde abgesagt
cancelledDetail: Falls die Wahl wiederholt wird, brauchen Sie eine neue Einladung.
cancelledReason: "Begründung der Wahlleitung:"
news: Mitteilungen der Wahlleitung
hasWithdrawn: "{option} steht nicht mehr zur Wahl und kann nicht gewinnen."
publicPage: Beteiligung und Ergebnis auf der öffentlichen Seite ansehen
codeLabel: Wahlcode
codeHint: "Er steht in Ihrer Einladung: 25 Buchstaben und Ziffern."
start: Weiter
signingIn: Anmeldung läuft …

step: Schritt {step, number} von {steps, number}
mayReplace: Eine neue Stimme ersetzt die frühere.
chooseOne: Wählen Sie eine Option.
chooseOneOrNone: Wählen Sie eine Option, oder lassen Sie die Auswahl leer.
chooseApproved: Wählen Sie alle Optionen, denen Sie zustimmen.
chooseExactly: Wählen Sie {count, plural, one {eine Option} other {# Optionen}}.
chooseUpTo: Wählen Sie bis zu {max, plural, one {eine Option} other {# Optionen}}.
chooseBetween: Wählen Sie {min, number} bis {max, plural, one {eine Option} other {# Optionen}}.
orBlank: Oder wählen Sie keine davon. Das hebt Ihre übrige Auswahl auf.
chosen: "{count, number} gewählt"
chosenOf: "{count, number} von {max, number} gewählt"
chosenBlank: Leer
tooMany: Sie können höchstens {max, plural, one {eine Option} other {# Optionen}} wählen. Entfernen Sie ein Häkchen, um eine andere zu wählen.
tooFew: Wählen Sie mindestens {min, plural, one {eine Option} other {# Optionen}}, um fortzufahren.
tooFewOrBlank: Wählen Sie mindestens {min, plural, one {eine Option} other {# Optionen}} oder „{blank}“, um fortzufahren.
search: Liste durchsuchen
listed: "{count, plural, one {# Eintrag} other {# Einträge}}"
matches: "{count, plural, =0 {Ihre Suche ergibt keinen Treffer.} other {# Treffer}}"
showChosen: Meine Auswahl zeigen
showAll: Ganze Liste zeigen
noParty: Parteilos
withdrawn: "Zurückgezogen: kann nicht gewinnen"
clear: Auswahl aufheben
next: Weiter
back: Zurück

consent: Dieses Gerät ist langsam, daher können die Hilfsserver der Wahl einen Teil der Arbeit übernehmen; Ihre Stimme könnten sie nur erfahren, wenn sie alle zusammenarbeiten.
consentYes: Hilfsserver nutzen
consentNo: Alles auf diesem Gerät lassen
consentAwaited: Ihr Stimmzettel wartet auf Ihre Antwort
consentFirst: Wählen Sie zuerst eine der beiden Möglichkeiten.

review: Prüfen Sie Ihre Auswahl
challengeHint: "Freiwillig: Ein zweites Gerät kann prüfen, ob dieses Ihre Auswahl richtig verschlüsselt. Notieren oder fotografieren Sie zuerst die Kennung."
challenge: Auf einem anderen Gerät prüfen
castBelow: Drücken Sie dazu unten auf „Stimme abgeben“.
change: Ändern
blank: Leer gelassen
choseWithdrawn: Sie haben {option} gewählt, doch diese Option wurde zurückgezogen und kann nicht gewinnen.
weightsMayShow: Bei dieser Wahl haben die Stimmen verschiedene Gewichte. Die veröffentlichten Summen können daher verraten, wie Sie abgestimmt haben.
preparing: Ihr Stimmzettel wird vorbereitet …
ready: Ihr Stimmzettel kann jetzt gesendet werden.
tracker: Stimmzettel-Kennung
trackerHint: Sie steht auch auf Ihrer Quittung. Sie verrät nicht, wie Sie abstimmen.
cast: Stimme abgeben
casting: Wird gesendet …

send: Senden und Prüfcodes anzeigen
onlyOnce: Sie können Ihren Stimmzettel nur einmal senden. Danach vergleichen Sie seine Codes mit Ihrem Codeblatt und bestätigen.
sameBrowser: Nur dieser Browser kann die Codes anzeigen.
compare: Vergleichen Sie diese Codes mit Ihrem Codeblatt
compareDetail: Ihre Stimme zählt erst, wenn Sie sie bestätigen. Jeder Code muss auf dem Blatt neben Ihrer Auswahl stehen.
compareAgain: Sie haben Ihren Stimmzettel schon gesendet, und er zählt erst, wenn Sie ihn bestätigen. Der Code jeder gewählten Option muss hier stehen. Jeder weitere Code muss auf dem Blatt zu einer ungenutzten Stimme gehören.
fetchingCodes: Ihre Prüfcodes werden abgerufen …
ballotSent: Ihr Stimmzettel ist gesendet
nthCode: Code {nth, number}
nthFiller: Ungenutzt {nth, number}
ifWrong: Fehlt ein Code oder weicht er ab, bestätigen Sie nicht. Melden Sie es der Wahlleitung.
newSheet: Die Wahlleitung kann Ihnen ein neues Codeblatt geben. Stimmen Sie dann erneut ab, möglichst auf einem anderen Gerät.
confirmationLabel: Bestätigungscode
confirmationHint: "Er steht in Schritt 3 Ihres Codeblatts: 25 Buchstaben und Ziffern."
confirm: Bestätigen und Stimme abgeben
confirmed: Sie haben bereits abgestimmt
confirmedDetail: Ihre Stimme zählt. Geben Sie Ihren Bestätigungscode ein, um Ihren Abschlusscode zu sehen.
showFinalisation: Abschlusscode anzeigen
finalisation: Abschlusscode
finalisationDetail: Er muss mit Schritt 4 Ihres Codeblatts übereinstimmen. Wenn nicht, melden Sie es der Wahlleitung.
finalisationAgain: Um Ihren Abschlusscode zu sehen, melden Sie sich erneut an und geben Sie Ihren Bestätigungscode ein.
finalisationLost: Die Stimmabgabe ist beendet, daher lässt sich Ihr Abschlusscode nicht mehr anzeigen. Suchen Sie stattdessen auf einem anderen Gerät Ihren Stimmzettel auf der öffentlichen Seite. Zählt er dort nicht, melden Sie es der Wahlleitung.

done: Ihre Stimme ist abgegeben
doneDetail: Die Urne hat sie gespeichert und eine Quittung signiert. Sie können diese Seite schließen.
doneWithCode: "Eine letzte Prüfung: Vergleichen Sie den Code unten mit Ihrem Codeblatt."
replaced: Sie ersetzt Ihre frühere Stimme.
receipt: Ihre Quittung
receiptDetail: Mit der Kennung finden Sie Ihren Stimmzettel im öffentlichen Protokoll. Sie verrät nicht, wie Sie abgestimmt haben.
storedAt: Gespeichert
entry: Eintrag im Protokoll
save: Quittung speichern
print: Drucken
findBallot: Stimmzettel auf der öffentlichen Seite finden (öffnet einen neuen Tab)
findBallotAt: "Ihren Stimmzettel finden Sie auf der öffentlichen Seite, unter dieser Adresse:"
signInAgain: Erneut anmelden

statements:
  not-cast: Ihre Stimme ist noch nicht abgegeben.
  unconfirmed: Ihr Stimmzettel ist gesendet, zählt aber erst, wenn Sie ihn bestätigen. Melden Sie sich dazu an.
  counts: Sie haben abgestimmt, und Ihre Stimme zählt.
  earlier-counts: Sie haben bereits abgestimmt, und diese Stimme zählt.
  replaced: Eine spätere Stimme in Ihrem Namen hat die hier abgegebene ersetzt und zählt an ihrer Stelle. Wenn Sie nicht noch einmal abgestimmt haben, melden Sie es der Wahlleitung.
  choices-not-cast: Ihre neue Auswahl ist noch nicht abgegeben.
  none-counts: Von Ihnen wurde keine Stimme abgegeben.
  annulled: Ihre frühere Stimme wurde annulliert und zählt nicht. Den Grund nennt Ihnen die Wahlleitung.
  may-vote-again: Sie können erneut abstimmen.
  cancelled: Keine Stimme zählt, und es kann keine mehr abgegeben werden.
  disputed: Die Urne hat Ihre Stimme quittiert, doch sie zählt vielleicht nicht.
  never-confirmed: Ihr Stimmzettel wurde nicht rechtzeitig bestätigt und zählt daher nicht.
  too-late: Die Stimmabgabe ist beendet, und Ihre Stimme ist nicht abgegeben.
  choices-too-late: Ihre neue Auswahl ist nicht abgegeben, und dafür ist es jetzt zu spät.
  sending: Ihre Stimme ist unterwegs. Lassen Sie diese Seite offen.
  maybe-cast: Ihre Stimme ist vielleicht abgegeben. Diese Seite fragt nach. Lassen Sie sie offen und prüfen Sie Ihre Verbindung.
  ballot-absent: "Die Urne hat Ihre gesendete Stimme bisher nicht erhalten. Senden Sie sie erneut: Es kann nur eine Stimme von Ihnen zählen."
  confirmation-absent: Die Urne hat Ihre Bestätigung bisher nicht erhalten. Bestätigen Sie erneut.
  asking: Es wird geprüft, ob eine Stimme von Ihnen zählt …

problems:
  wrong-length: Ein Wahlcode hat 25 Buchstaben und Ziffern. Prüfen Sie, ob Sie ihn ganz eingegeben haben.
  wrong-character: Ein Wahlcode enthält nur Buchstaben, Ziffern und Bindestriche. Prüfen Sie Ihre Eingabe.
  mistyped: Dieser Code enthält einen Tippfehler. Vergleichen Sie ihn mit Ihrer Einladung.
  unknown-election: Unter dieser Adresse gibt es keine Wahl. Öffnen Sie den Link in Ihrer Einladung noch einmal.
  wrong-election: Dies ist nicht die Wahl, für die Ihr Link erstellt wurde. Stimmen Sie hier nicht ab. Melden Sie es der Wahlleitung.
  incomplete-link: Ein Teil Ihres Links fehlt. Kopieren Sie den ganzen Link aus Ihrer Einladung.
  not-open: Die Stimmabgabe hat noch nicht begonnen.
  closed: Die Stimmabgabe ist beendet. Es können keine Stimmen mehr abgegeben werden.
  unknown-credential: "Dieser Code gilt nicht für diese Wahl. Falls Sie einen neueren erhalten haben, nutzen Sie diesen. Fragen Sie sonst die Wahlleitung: Wurden Sie aus dem Wählerverzeichnis gestrichen, zählt keine Stimme von Ihnen."
  voided: Die Wahlleitung hat Ihren Stimmzettel annulliert. Er zählt nicht, und Sie können sich nicht mehr wie bisher anmelden. Falls Sie einen neuen Code erhalten haben, stimmen Sie damit ab. Fragen Sie sonst die Wahlleitung.
  revoked-certificate: Ihr Zertifikat wurde widerrufen. Melden Sie sich mit der Datei eines gültigen an, oder fragen Sie die Wahlleitung.
  too-many-votes: Sie haben so oft abgestimmt, wie es erlaubt ist.
  too-soon: In Ihrem Namen wurden viele Stimmen abgegeben. Warten Sie fünf Minuten, und geben Sie diese dann erneut ab. Waren es nicht Ihre, melden Sie es der Wahlleitung.
  news: Es gibt Neues von der Wahlleitung. Lesen Sie es unten, bevor Sie fortfahren.
  superseded: Seit Ihrer Anmeldung wurde in Ihrem Namen eine andere Stimme abgegeben. Geben Sie diese hier erneut ab, um sie zu ersetzen. War es nicht Ihre, melden Sie es der Wahlleitung.
  already-sent: In Ihrem Namen wurde zuvor ein anderer Stimmzettel gesendet. Die Auswahl auf dieser Seite wurde daher nicht angenommen.
  codes-unreachable: Die Prüfcodes sind gerade nicht abrufbar. Versuchen Sie es erneut, oder melden Sie sich später wieder an.
  no-codes: Für den Stimmzettel, den dieses Gerät gesendet hat, gibt es keine Prüfcodes. Er wird daher nicht zählen. Geben Sie Ihren Bestätigungscode nicht ein. Melden Sie es der Wahlleitung.
  no-ticket: In Ihrem Namen wurde ein Stimmzettel gesendet, und nur der Browser, der ihn gesendet hat, kann seine Prüfcodes anzeigen. Kehren Sie zu diesem Browser zurück, oder bitten Sie die Wahlleitung um ein neues Codeblatt und stimmen Sie erneut ab. Haben Sie keinen gesendet, melden Sie es der Wahlleitung.
  service-failed: Wegen einer Störung der Wahlserver lassen sich Ihre Prüfcodes nicht anzeigen. Geben Sie Ihren Bestätigungscode nicht ein. Melden Sie es der Wahlleitung.
  no-finalisation: Ihr Abschlusscode ist gerade nicht abrufbar. Versuchen Sie es erneut. Bleibt er aus, speichern Sie Ihre Quittung und melden Sie es der Wahlleitung.
  finalisation-refused: Ihr Abschlusscode wurde verweigert. Speichern Sie Ihre Quittung und melden Sie es der Wahlleitung.
  bad-confirmation-code: Das ist nicht Ihr Bestätigungscode. Vergleichen Sie ihn mit Schritt 3 Ihres Codeblatts.
  kernel-unavailable: Dieser Kernel läuft in diesem Browser nicht. Wählen Sie einen anderen.
  no-randomness: Dieser Browser braucht mehr Zufall. Bewegen Sie eine Weile den Zeiger oder scrollen Sie, und versuchen Sie es dann erneut.
  unreachable: Die Urne ist nicht erreichbar. Prüfen Sie Ihre Verbindung und versuchen Sie es erneut.
  box-down: Die Urne ist gerade gestört. Versuchen Sie es in einigen Minuten erneut.
  no-receipt: Es kam keine Quittung zurück.
  refused: Die Urne hat abgelehnt, was dieses Gerät gesendet hat. Laden Sie die Seite neu, oder melden Sie es der Wahlleitung.
  reloaded: Die Seite wurde neu geladen, dadurch sind Sie abgemeldet.
  stopped: "Dieses Gerät hat die Arbeit an Ihrem Stimmzettel abgebrochen. Mit „Weiter“ melden Sie sich erneut an: Ihre Auswahl bleibt erhalten."
  device-failed: Auf diesem Gerät ist ein Fehler aufgetreten. Versuchen Sie es erneut, oder laden Sie die Seite neu.
