# Model-written. No native speaker has reviewed it.

heading: Diesen Stimmzettel auf einem anderen Gerät prüfen
discarded: Dieser Stimmzettel dient nur noch der Prüfung und wird nie abgegeben.
scan: Code mit einem anderen Gerät scannen
reveals: Der Code und sein Link verraten die Auswahl auf diesem Stimmzettel. Zeigen Sie beides niemandem.
qrCode: QR-Code des Links, der diesen Stimmzettel prüft
noCamera: Stattdessen den Link anzeigen
command: "Öffnen Sie ihn auf dem anderen Gerät, oder übergeben Sie ihn diesem Befehl:"
copy: Link kopieren
copied: Kopiert.
selected: Der Link ist markiert. Kopieren Sie ihn von dort.
compare: Vergleichen
compareDetail: "Das andere Gerät muss Ihre Auswahl zeigen und genau diese Kennung. Es muss die sein, die Sie notiert haben:"
ifDifferent: Weicht etwas ab, stimmen Sie nicht auf diesem Gerät ab. Nehmen Sie ein anderes, und melden Sie es der Wahlleitung.
vote: Stimme abgeben
fresh: Sie erhalten einen neuen Stimmzettel mit derselben Auswahl und einer neuen Kennung. Sie können ihn abgeben oder ebenfalls prüfen.
back: Zurück zur Stimmabgabe
