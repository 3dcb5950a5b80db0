# Model-written. No native speaker has reviewed it.

needsJavaScript: Diese Seite braucht JavaScript, weil Ihre Stimme auf Ihrem eigenen Gerät verschlüsselt wird.
tooOld: Dieser Browser ist zu alt für diese Seite. Aktualisieren Sie ihn, oder öffnen Sie Ihren Link in einem anderen Browser oder auf einem anderen Gerät.
