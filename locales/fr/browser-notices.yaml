# Model-written. No native speaker has reviewed it.

needsJavaScript: Cette page a besoin de JavaScript, car votre vote est chiffré sur votre propre appareil.
tooOld: Ce navigateur est trop ancien pour cette page. Mettez-le à jour, ou ouvrez votre lien dans un autre navigateur ou sur un autre appareil.
