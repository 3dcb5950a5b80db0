# Model-written. No native speaker has reviewed it.

name: Vérification du bulletin
languageMenu: Langue
working: Nouveau chiffrement du bulletin sur cet appareil…
heading: Comparez ces trois éléments
notCast: Votre vote n’est pas encore enregistré.
onlyATest: Ce bulletin ne sert qu’à tester l’appareil avec lequel vous votez.
choices: Est-ce bien ce que vous avez choisi ?
blank: Aucun choix
answer:
  equal: à égalité
  restUnranked: Les autres options ne sont pas classées.
  noGrade: Sans note (compte comme la plus basse)
  writtenIn: nom inscrit
tracker: Est-ce le même numéro de suivi ?
trackerDetail: Cet appareil l’a calculé lui-même. Il doit correspondre en entier à celui que l’autre appareil affichait avant la vérification.
election: Est-ce bien votre scrutin ?
title: Scrutin
address: Adresse
fingerprint: Empreinte du scrutin
compareHeading: Comparer avec votre invitation
invitation: Votre lien personnel, ou l’empreinte
invitationHint: Ne collez le lien que si votre navigateur affiche le même site que votre invitation, car il contient votre code de vote. Il reste sur cet appareil.
compare: Comparer
ifSame: Si tout correspond
goBack: L’autre appareil a chiffré ce bulletin selon vos choix. Retournez-y pour déposer le nouveau bulletin.
ifDifferent: Si quelque chose diffère
advice: Ne votez pas sur l’appareil qui a affiché le code. Utilisez-en un autre et prévenez l’organisateur.
contact: "Questions :"
history: Le lien révèle ces choix et peut rester dans l’historique de votre navigateur. Sur un appareil partagé, supprimez-le.
notChecked: Le bulletin n’a pas pu être vérifié
tryAgain: Réessayer

comparisons:
  same-election: C’est bien le scrutin de votre invitation.
  same-voter: C’est bien le scrutin de votre invitation, et le bulletin a été créé pour votre code de vote.
  other-election: Ce n’est pas le scrutin de votre invitation.
  other-box: Cette page se trouve à une autre adresse que celle de votre invitation.
  other-voter: Ce bulletin a été créé pour un autre code de vote que celui de votre lien.
  unreadable: "Collez le lien entier de votre invitation, ou l’empreinte : 64 chiffres et lettres de a à f."

holder:
  heading: Comparez ces quatre éléments
  question: Ce bulletin a-t-il été créé pour vous ?
  labels:
    email: Votre adresse e-mail, comme dans votre certificat
    serial-number: Votre identifiant, comme dans votre certificat
    uid: Votre identifiant, comme dans votre certificat
    common-name: Votre nom, comme dans votre certificat
  hint: Cela montre que l’autre appareil n’a pas ouvert le bulletin d’une autre personne. Votre saisie reste sur cet appareil.
  compare: Comparer avec le bulletin
  comparisons:
    same-voter: Ce bulletin a bien été créé pour vous.
    other-voter: Sauf faute de frappe, ce bulletin a été créé pour une autre personne.
    unreadable: Saisissez cette information en entier, exactement comme dans votre certificat.

problems:
  no-link: Il n’y a pas de bulletin ici. Sur l’appareil avec lequel vous votez, choisissez « Vérifier sur un autre appareil », puis scannez le code avec celui-ci.
  damaged-link: Le lien est endommagé ou tronqué. Scannez à nouveau le code, ou copiez le lien entier. Si cela ne suffit pas, la vérification a échoué.
  unknown-election: Il n’y a pas de scrutin à cette adresse.
  wrong-election: L’urne présente un autre scrutin ou une autre clé que ceux de ce bulletin.
  invalid-ballot: Le lien contient un bulletin que ce scrutin n’autorise pas.
  unreachable: L’urne est injoignable. Vérifiez votre connexion et réessayez.
  device-failed: Un problème est survenu sur cet appareil. Cela ne dit rien de votre bulletin.
