# Model-written. No native speaker has reviewed it.

welcome:
  heading: Dies ist eine Online-Urne
  advice: Öffnen Sie zum Abstimmen den Link in Ihrer Einladung.
notFound:
  heading: Unter dieser Adresse gibt es keine Seite
  advice: Öffnen Sie den Link in Ihrer Einladung. Wenn Sie ihn abgetippt haben, prüfen Sie jedes Zeichen.
unavailable:
  heading: Die Urne ist gerade gestört
  advice: Laden Sie diese Seite in einigen Minuten neu. Wenn es so bleibt, melden Sie es der Wahlleitung.
