# Model-written. No native speaker has reviewed it.

invitationSubject: "Ihre Einladung zur Stimmabgabe: {title}"
reminderSubject: "Erinnerung an die Stimmabgabe: {title}"
hello: Guten Tag,
helloName: Guten Tag {name},
invitation: "Sie sind bei dieser Wahl stimmberechtigt: {title}"
reminder: "Bei dieser Wahl liegt von Ihnen noch keine Stimme vor: {title}"
period: Die Stimmabgabe beginnt am {opens} und endet am {closes}.
periodOnCue: Die Stimmabgabe beginnt, sobald die Wahlleitung sie startet, und endet am {closes}.
onCue: Startsignal der Wahlleitung
newCode: Dieser Code ersetzt Ihren früheren, der nicht mehr gilt.
link: "Öffnen Sie zur Stimmabgabe Ihren persönlichen Link:"
typed: "Falls der Link nicht funktioniert, öffnen Sie {address} und geben Sie Ihren Wahlcode ein:"
secret: "Geben Sie dies nicht weiter: Wer Ihren Code hat, kann in Ihrem Namen abstimmen."
certificateLink: "Öffnen Sie zur Stimmabgabe diesen Link und melden Sie sich mit Ihrer Zertifikatsdatei (.p12 oder .pfx) und deren Passwort an:"
namesPublic: Das öffentliche Protokoll dieser Wahl zeigt, wer abgestimmt hat, aber nicht wie.
revote: Sie können bis zum Ende erneut abstimmen. Nur Ihre letzte Stimme zählt.
sheetByPost: Sie brauchen auch Ihr Codeblatt, das Sie separat erhalten.
sheetAttached: Ihr Codeblatt liegt bei. Drucken Sie es aus, oder öffnen Sie es auf einem anderen Gerät als dem, mit dem Sie abstimmen.
results: "Beteiligung, Ergebnis und dessen Überprüfung:"
questions: "Fragen: {contact}"
