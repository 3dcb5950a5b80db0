# Model-written. No native speaker has reviewed it.

sheetFor: Für {name}
scan: Scannen Sie den QR-Code mit der Kamera Ihres Telefons, oder öffnen Sie diese Adresse und geben Sie Ihren Wahlcode ein.
certificateScan: Öffnen Sie diese Adresse oder scannen Sie den QR-Code auf einem Gerät, auf dem Ihre Zertifikatsdatei (.p12 oder .pfx) liegt. Melden Sie sich mit dieser Datei und deren Passwort an.
votingLink: Link zur Wahl
votingCode: Wahlcode
fingerprint: Fingerabdruck der Wahl

sheetSecret: Dies ist Ihr Codeblatt. Zeigen Sie es niemandem, und vernichten Sie es nach der Wahl. Geben Sie nie einen Prüfcode oder den Abschlusscode in ein Gerät ein.
signIn: Anmelden und auswählen
compare: Prüfcodes vergleichen
compareDetail: Nach dem Senden muss der Bildschirm den Code jeder gewählten Option zeigen, und den keiner anderen. Fehlt einer oder weicht er von diesem Blatt ab, brechen Sie ab und melden Sie es der Wahlleitung.
newSheet: "Nur der Browser, der den Stimmzettel gesendet hat, kann seine Codes anzeigen. Ist ein Code falsch oder können Sie diesen Browser nicht mehr nutzen, bestätigen Sie nicht: Bitten Sie die Wahlleitung um ein neues Blatt, und stimmen Sie damit ab."
codeCount: "{count, plural, =1 {Sie müssen 1 Code sehen.} other {Sie müssen # Codes sehen.}}"
codesAndUnused: "Sie müssen {count, number} Codes sehen: einen je Auswahl, dann Ungenutzt 1, Ungenutzt 2 und so weiter für die nicht genutzten."

unused: Ungenutzt {nth, number}
unusedHeading: Ungenutzte Stimmen
noParty: Parteilos
confirm: Nur bestätigen, wenn jeder Code stimmt
confirmDetail: Geben Sie diesen Code nie ein, bevor alle Ihre Prüfcodes übereinstimmen, was immer ein Bildschirm sagt.
confirmationCode: Bestätigungscode
finalise: Prüfen, ob Ihre Stimme abgegeben ist
finaliseDetail: Der letzte Bildschirm muss diesen Code zeigen. Wenn nicht, melden Sie es der Wahlleitung.
finalisationCode: Abschlusscode
