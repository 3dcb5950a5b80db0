# Model-written. No native speaker has reviewed it.

name: Stimmzettelprüfung
languageMenu: Sprache
working: Der Stimmzettel wird auf diesem Gerät erneut verschlüsselt…
heading: Vergleichen Sie diese drei Dinge
notCast: Ihre Stimme ist noch nicht abgegeben.
onlyATest: Dieser Stimmzettel dient nur dazu, das Gerät zu prüfen, mit dem Sie abstimmen.
choices: Ist dies Ihre Auswahl?
blank: Leer gelassen
answer:
  equal: geteilter Rang
  restUnranked: Die übrigen Optionen haben keinen Rang.
  noGrade: Keine Bewertung (zählt als schlechteste)
  writtenIn: selbst eingetragen
tracker: Ist dies dieselbe Kennung?
trackerDetail: Dieses Gerät hat sie selbst berechnet. Sie muss ganz mit der Kennung übereinstimmen, die das andere Gerät vor der Prüfung gezeigt hat.
election: Ist dies Ihre Wahl?
title: Wahl
address: Adresse
fingerprint: Fingerabdruck der Wahl
compareHeading: Mit Ihrer Einladung vergleichen
invitation: Ihr persönlicher Link oder der Fingerabdruck
invitationHint: Fügen Sie den Link nur ein, wenn Ihr Browser dieselbe Website zeigt wie Ihre Einladung, denn er enthält Ihren Wahlcode. Er bleibt auf diesem Gerät.
compare: Vergleichen
ifSame: Wenn alles übereinstimmt
goBack: Das andere Gerät hat diesen Stimmzettel gemäß Ihrer Auswahl verschlüsselt. Geben Sie dort nun den neuen Stimmzettel ab.
ifDifferent: Wenn etwas abweicht
advice: Stimmen Sie nicht auf dem Gerät ab, das den Code gezeigt hat. Nehmen Sie ein anderes, und melden Sie es der Wahlleitung.
contact: "Fragen:"
history: Der Link verrät diese Auswahl und kann im Verlauf Ihres Browsers bleiben. Löschen Sie ihn dort, wenn auch andere dieses Gerät nutzen.
notChecked: Der Stimmzettel konnte nicht geprüft werden
tryAgain: Erneut versuchen

comparisons:
  same-election: Dies ist die Wahl aus Ihrer Einladung.
  same-voter: Dies ist die Wahl aus Ihrer Einladung, und der Stimmzettel wurde für Ihren Wahlcode erstellt.
  other-election: Dies ist nicht die Wahl aus Ihrer Einladung.
  other-box: Diese Seite hat eine andere Adresse als die in Ihrer Einladung.
  other-voter: Dieser Stimmzettel wurde für einen anderen Wahlcode erstellt als den in Ihrem Link.
  unreadable: "Fügen Sie den ganzen Link aus Ihrer Einladung ein, oder den Fingerabdruck: 64 Ziffern und Buchstaben von a bis f."

holder:
  heading: Vergleichen Sie diese vier Dinge
  question: Wurde dieser Stimmzettel für Sie erstellt?
  labels:
    email: Ihre E-Mail-Adresse, wie in Ihrem Zertifikat
    serial-number: Ihre ID, wie in Ihrem Zertifikat
    uid: Ihre ID, wie in Ihrem Zertifikat
    common-name: Ihr Name, wie in Ihrem Zertifikat
  hint: So zeigt sich, dass das andere Gerät nicht den Stimmzettel einer anderen Person geöffnet hat. Ihre Eingabe bleibt auf diesem Gerät.
  compare: Mit dem Stimmzettel vergleichen
  comparisons:
    same-voter: Dieser Stimmzettel wurde für Sie erstellt.
    other-voter: Dieser Stimmzettel wurde für eine andere Person erstellt, sofern Sie sich nicht vertippt haben.
    unreadable: Geben Sie die Angabe vollständig ein, genau wie in Ihrem Zertifikat.

problems:
  no-link: Hier ist kein Stimmzettel. Wählen Sie auf dem Gerät, mit dem Sie abstimmen, „Auf einem anderen Gerät prüfen“, und scannen Sie den Code mit diesem.
  damaged-link: Der Link ist beschädigt oder abgeschnitten. Scannen Sie den Code erneut, oder kopieren Sie den ganzen Link. Hilft das nicht, ist die Prüfung fehlgeschlagen.
  unknown-election: Unter dieser Adresse gibt es keine Wahl.
  wrong-election: Die Urne liefert eine andere Wahl oder einen anderen Schlüssel, als für diesen Stimmzettel verwendet wurde.
  invalid-ballot: Der Link enthält einen Stimmzettel, der bei dieser Wahl nicht zulässig ist.
  unreachable: Die Urne ist nicht erreichbar. Prüfen Sie Ihre Verbindung, und versuchen Sie es erneut.
  device-failed: Auf diesem Gerät ist etwas schiefgegangen. Über Ihren Stimmzettel sagt das nichts aus.
