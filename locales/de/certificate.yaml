# Model-written. No native speaker has reviewed it.

namesPublic: Wenn Sie abstimmen, enthält das öffentliche Protokoll Ihr Zertifikat und zeigt so, dass Sie abgestimmt haben, aber nicht wie.
file: Zertifikatsdatei
fileHint: Sie haben sie von Ihrer Organisation erhalten. Ihr Name endet auf .p12 oder .pfx.
password: Passwort der Datei
passwordHint: Weder Ihr Passwort noch Ihr privater Schlüssel verlässt dieses Gerät.

problems:
  no-file: Wählen Sie Ihre Zertifikatsdatei aus.
  too-large: Diese Datei ist zu groß für eine Zertifikatsdatei. Wählen Sie die Datei, deren Name auf .p12 oder .pfx endet.
  unreadable: Diese Datei konnte nicht gelesen werden. Wählen Sie sie erneut aus.
  not-a-keystore: Das ist keine Zertifikatsdatei mit Schlüssel, oder sie ist beschädigt. Wählen Sie die Datei, deren Name auf .p12 oder .pfx endet.
  unsupported-keystore: Diese Datei ist auf eine Art geschützt, die diese Seite nicht öffnen kann. Bitten Sie die Wahlleitung um eine andere.
  wrong-password: Das ist nicht das Passwort der Datei. Prüfen Sie es und versuchen Sie es erneut.
  no-certificate: Diese Datei enthält kein Zertifikat samt privatem Schlüssel. Exportieren Sie sie erneut, mit dem Schlüssel.
  several-voters: Diese Datei enthält die Zertifikate mehrerer Personen. Verwenden Sie eine, die nur Ihres enthält.
  unfit-key: Diese Datei hat keinen RSA-Schlüssel mit 2048 bis 8192 Bit, wie ihn diese Wahl braucht. Bitten Sie die Wahlleitung um ein anderes Zertifikat.
  unfit-certificate: Mit diesem Zertifikat lässt sich kein Stimmzettel signieren. Falls Sie ein eigenes zum Signieren haben, wählen Sie dieses.
  untrusted-certificate: Dieses Zertifikat stammt von keiner Zertifizierungsstelle, die diese Wahl anerkennt. Wählen Sie ein anderes oder fragen Sie die Wahlleitung.
  expired-certificate: Dieses Zertifikat oder das seiner Zertifizierungsstelle ist abgelaufen. Wählen Sie ein neueres oder fragen Sie die Wahlleitung.
  early-certificate: Dieses Zertifikat oder das seiner Zertifizierungsstelle ist noch nicht gültig. Versuchen Sie es später oder fragen Sie die Wahlleitung.
  unclear-identity: Dieses Zertifikat nennt nicht genau eine Person so, wie diese Wahl es braucht. Fragen Sie die Wahlleitung.
  not-on-roll: Ihr Zertifikat ist gültig, aber die darin genannte Person steht nicht im Wählerverzeichnis dieser Wahl. Fragen Sie die Wahlleitung.
