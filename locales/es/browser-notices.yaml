# Model-written. No native speaker has reviewed it.

needsJavaScript: Esta página necesita JavaScript, porque su voto se cifra en su propio dispositivo.
tooOld: Este navegador es demasiado antiguo para esta página. Actualícelo, o abra su enlace en otro navegador o en otro dispositivo.
