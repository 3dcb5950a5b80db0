# Model-written. No native speaker has reviewed it.

namesPublic: Si vous votez, le registre public contiendra votre certificat et montrera donc que vous avez voté, mais pas comment.
file: Fichier de certificat
fileHint: Votre organisation vous l’a remis. Son nom se termine par .p12 ou .pfx.
password: Mot de passe du fichier
passwordHint: Ni votre mot de passe ni votre clé privée ne quittent cet appareil.

problems:
  no-file: Choisissez votre fichier de certificat.
  too-large: Ce fichier est trop volumineux pour être un fichier de certificat. Choisissez celui dont le nom se termine par .p12 ou .pfx.
  unreadable: Ce fichier n’a pas pu être lu. Choisissez-le à nouveau.
  not-a-keystore: Ce n’est pas un fichier de certificat avec sa clé, ou il est endommagé. Choisissez celui dont le nom se termine par .p12 ou .pfx.
  unsupported-keystore: Ce fichier est protégé d’une façon que cette page ne sait pas ouvrir. Demandez-en un autre à l’organisateur.
  wrong-password: Ce n’est pas le mot de passe du fichier. Vérifiez-le et réessayez.
  no-certificate: Ce fichier ne contient pas à la fois un certificat et sa clé privée. Exportez-le à nouveau, avec la clé.
  several-voters: Ce fichier contient les certificats de plusieurs personnes. Utilisez-en un qui ne contient que le vôtre.
  unfit-key: Ce fichier n’a pas de clé RSA de 2048 à 8192 bits, nécessaire pour ce scrutin. Demandez un autre certificat à l’organisateur.
  unfit-certificate: Ce certificat ne permet pas de signer un bulletin. Si vous en avez un autre pour la signature, choisissez-le.
  untrusted-certificate: Ce certificat ne provient pas d’une autorité reconnue pour ce scrutin. Choisissez-en un autre ou contactez l’organisateur.
  expired-certificate: Ce certificat, ou celui de son autorité, a expiré. Choisissez-en un plus récent ou contactez l’organisateur.
  early-certificate: Ce certificat, ou celui de son autorité, n’est pas encore valide. Réessayez plus tard ou contactez l’organisateur.
  unclear-identity: Ce certificat ne désigne pas une seule personne de la façon qu’exige ce scrutin. Contactez l’organisateur.
  not-on-roll: Votre certificat est valide, mais son titulaire ne figure pas sur la liste électorale de ce scrutin. Contactez l’organisateur.
