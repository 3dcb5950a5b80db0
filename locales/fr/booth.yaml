# Model-written. No native speaker has reviewed it.

name: Vote
languageMenu: Langue
trial: Scrutin d’essai
loading: Chargement du scrutin…
notLoaded: Le scrutin ne peut pas être affiché
tryAgain: Réessayer
questions: "Questions :"

signIn: Identifiez-vous pour voter
closesAt: Le vote se termine le {time}.
notOpen: Le vote n’est pas encore ouvert
opensByItself: Vous pouvez laisser cette page ouverte. Elle continuera d’elle-même à l’ouverture du vote.
opensAt: Le vote commence le {time}, dès que l’organisateur l’aura ouvert.
opensOnCue: Le vote commence quand l’organisateur le lance.
closed: Le vote est clos
closedLookUp: Il n’est plus possible de voter. Si vous avez voté, vous pouvez vous identifier pour savoir si votre vote compte.
cancelled: Le scrutin a été annulé
cancelledDetail: Si le scrutin est organisé à nouveau, il vous faudra une nouvelle invitation.
cancelledReason: "Motif de l’organisateur :"
news: Avis de l’organisateur
hasWithdrawn: L’option {option} a été retirée et ne peut pas l’emporter.
publicPage: Voir la participation et le résultat sur la page publique
codeLabel: Code de vote
codeHint: "Il figure dans votre invitation : 25 lettres et chiffres."
start: Continuer
signingIn: Identification…

step: Étape {step, number} sur {steps, number}
mayReplace: Un nouveau vote remplace le précédent.
chooseOne: Choisissez une option.
chooseOneOrNone: Choisissez une option, ou n’en choisissez aucune.
chooseApproved: Choisissez toutes les options que vous approuvez.
chooseExactly: Choisissez {count, plural, one {une option} other {# options}}.
chooseUpTo: Choisissez jusqu’à {max, plural, one {une option} other {# options}}.
chooseBetween: Choisissez entre {min, number} et {max, plural, one {une option} other {# options}}.
orBlank: Ou n’en choisissez aucune. Cela efface vos autres choix.
chosen: "{count, plural, one {# choisie} other {# choisies}}"
chosenOf: "{count, plural, one {# choisie} other {# choisies}} sur {max, number}"
chosenBlank: Vote blanc
tooMany: Vous pouvez choisir au plus {max, plural, one {une option} other {# options}}. Décochez-en une pour en choisir une autre.
tooFew: Choisissez au moins {min, plural, one {une option} other {# options}} pour continuer.
tooFewOrBlank: Choisissez au moins {min, plural, one {une option} other {# options}}, ou « {blank} », pour continuer.
search: Rechercher dans la liste
listed: "{count, plural, one {# option} other {# options}}"
matches: "{count, plural, =0 {Aucun résultat pour votre recherche.} one {# résultat} other {# résultats}}"
showChosen: Afficher mes choix
showAll: Afficher toute la liste
noParty: Sans parti
withdrawn: "Option retirée : ne peut pas l’emporter"
clear: Effacer mon choix
next: Continuer
back: Retour

consent: Cet appareil est lent, les serveurs d’appoint du scrutin peuvent donc faire une partie du travail ; ils ne pourraient connaître votre vote que s’ils s’entendaient tous.
consentYes: Utiliser les serveurs d’appoint
consentNo: Tout garder sur cet appareil
consentAwaited: Votre bulletin attend votre réponse
consentFirst: Choisissez d’abord l’une de ces deux réponses.

review: Vérifiez vos choix
challengeHint: "Facultatif : un second appareil peut vérifier que celui-ci chiffre bien vos choix. Notez ou photographiez d’abord le numéro de suivi."
challenge: Vérifier sur un autre appareil
castBelow: Appuyez sur « Déposer mon vote » ci-dessous.
change: Modifier
blank: Aucun choix
choseWithdrawn: Vous avez choisi {option}, mais cette option a été retirée et ne peut pas l’emporter.
weightsMayShow: Dans ce scrutin, les votes ont des poids différents. Les totaux publiés peuvent donc révéler votre vote.
preparing: Préparation de votre bulletin…
ready: Votre bulletin est prêt à être envoyé.
tracker: Numéro de suivi du bulletin
trackerHint: Il figurera aussi sur votre reçu. Il ne révèle pas votre vote.
cast: Déposer mon vote
casting: Envoi…

send: Envoyer et afficher mes codes de vérification
onlyOnce: Vous ne pouvez envoyer votre bulletin qu’une fois. Vous comparerez ensuite ses codes à votre feuille de codes, puis vous confirmerez.
sameBrowser: Seul ce navigateur peut afficher ces codes.
compare: Comparez ces codes à votre feuille de codes
compareDetail: Votre vote ne compte qu’une fois confirmé. Chaque code doit figurer à côté de votre choix sur la feuille.
compareAgain: Vous avez déjà envoyé votre bulletin, et il ne compte qu’une fois confirmé. Le code de chaque option choisie doit figurer ici. Tout autre code doit correspondre, sur la feuille, à un choix inutilisé.
fetchingCodes: Récupération de vos codes de vérification…
ballotSent: Votre bulletin a été envoyé
nthCode: Code {nth, number}
nthFiller: Inutilisé {nth, number}
ifWrong: Si un code manque ou diffère, ne confirmez pas. Prévenez l’organisateur.
newSheet: L’organisateur peut vous remettre une nouvelle feuille de codes. Votez alors à nouveau, si possible sur un autre appareil.
confirmationLabel: Code de confirmation
confirmationHint: "Il figure à l’étape 3 de votre feuille de codes : 25 lettres et chiffres."
confirm: Confirmer et déposer mon vote
confirmed: Vous avez déjà voté
confirmedDetail: Votre vote compte. Saisissez votre code de confirmation pour voir votre code de finalisation.
showFinalisation: Afficher mon code de finalisation
finalisation: Code de finalisation
finalisationDetail: Il doit correspondre à l’étape 4 de votre feuille de codes. Sinon, prévenez l’organisateur.
finalisationAgain: Pour voir votre code de finalisation, identifiez-vous à nouveau et saisissez votre code de confirmation.
finalisationLost: Le vote est clos, et votre code de finalisation ne peut plus être affiché. Retrouvez plutôt votre bulletin sur la page publique, depuis un autre appareil. S’il n’y compte pas, prévenez l’organisateur.

done: Votre vote est enregistré
doneDetail: L’urne l’a conservé et a signé un reçu. Vous pouvez fermer cette page.
doneWithCode: "Dernière vérification : comparez le code ci-dessous à votre feuille de codes."
replaced: Il remplace votre vote précédent.
receipt: Votre reçu
receiptDetail: Le numéro de suivi identifie votre bulletin dans le registre public. Il ne révèle pas votre vote.
storedAt: Enregistré le
entry: Entrée du registre
save: Télécharger le reçu
print: Imprimer
findBallot: Retrouver votre bulletin sur la page publique (ouvre un nouvel onglet)
findBallotAt: "Retrouvez votre bulletin sur la page publique, à cette adresse :"
signInAgain: S’identifier à nouveau

statements:
  not-cast: Votre vote n’est pas encore enregistré.
  unconfirmed: Votre bulletin a été envoyé, mais il ne compte qu’une fois confirmé. Identifiez-vous pour le confirmer.
  counts: Vous avez voté, et votre vote compte.
  earlier-counts: Vous avez déjà voté, et ce vote compte.
  replaced: Un vote plus récent à votre nom a remplacé celui déposé ici, et compte à sa place. Si vous n’avez pas revoté, prévenez l’organisateur.
  choices-not-cast: Vos nouveaux choix ne sont pas encore enregistrés.
  none-counts: Aucun vote n’a été enregistré à votre nom.
  annulled: Votre vote précédent a été annulé et ne compte pas. L’organisateur peut vous dire pourquoi.
  may-vote-again: Vous pouvez voter à nouveau.
  cancelled: Aucun vote ne compte, et il n’est plus possible de voter.
  disputed: L’urne a signé un reçu pour votre vote, mais il se peut qu’il ne compte pas.
  never-confirmed: Votre bulletin n’a pas été confirmé à temps, il ne compte donc pas.
  too-late: Le scrutin est clos, et votre vote n’est pas enregistré.
  choices-too-late: Vos nouveaux choix ne sont pas enregistrés, et il est trop tard pour les déposer.
  sending: Votre vote est en cours d’envoi. Gardez cette page ouverte.
  maybe-cast: "Votre vote est peut-être enregistré. Cette page se renseigne : gardez-la ouverte et vérifiez votre connexion."
  ballot-absent: "L’urne n’a pas reçu, pour l’instant, le vote que vous avez envoyé. Envoyez-le à nouveau : un seul de vos votes peut compter."
  confirmation-absent: L’urne n’a pas reçu votre confirmation pour l’instant. Confirmez à nouveau.
  asking: Nous vérifions si un vote compte à votre nom…

problems:
  wrong-length: Un code de vote compte 25 lettres et chiffres. Vérifiez que vous l’avez saisi en entier.
  wrong-character: Un code de vote ne contient que des lettres, des chiffres et des tirets. Vérifiez votre saisie.
  mistyped: Ce code contient une faute de frappe. Comparez-le à votre invitation.
  unknown-election: Il n’y a pas de scrutin à cette adresse. Ouvrez à nouveau le lien de votre invitation.
  wrong-election: Ce n’est pas le scrutin pour lequel votre lien a été créé. Ne votez pas ici. Prévenez l’organisateur.
  incomplete-link: Il manque une partie de votre lien. Copiez le lien entier depuis votre invitation.
  not-open: Le vote n’est pas encore ouvert.
  closed: Le vote est clos. Il n’est plus possible de voter.
  unknown-credential: "Ce code n’est pas valable pour ce scrutin. Si vous en avez reçu un plus récent, utilisez-le. Sinon, contactez l’organisateur : en cas de radiation de la liste électorale, aucun de vos votes ne compte."
  voided: L’organisateur a annulé votre bulletin. Il ne compte pas, et vous ne pouvez plus vous identifier comme avant. Si vous avez reçu un nouveau code, votez avec celui-ci. Sinon, contactez l’organisateur.
  revoked-certificate: Votre certificat a été révoqué. Identifiez-vous avec le fichier d’un certificat valable, ou contactez l’organisateur.
  too-many-votes: Vous avez voté autant de fois qu’il est permis.
  too-soon: De nombreux votes ont été déposés en votre nom. Attendez cinq minutes, puis déposez celui-ci à nouveau. S’ils n’étaient pas de vous, prévenez l’organisateur.
  news: L’organisateur a publié un nouvel avis. Lisez-le ci-dessous avant de continuer.
  superseded: Un autre vote a été déposé en votre nom depuis votre identification. Déposez celui-ci à nouveau pour le remplacer. S’il n’était pas de vous, prévenez l’organisateur.
  already-sent: Un autre bulletin a d’abord été envoyé en votre nom. Les choix de cette page n’ont donc pas été acceptés.
  codes-unreachable: Les codes de vérification sont indisponibles pour l’instant. Réessayez, ou identifiez-vous à nouveau plus tard.
  no-codes: Il n’y a pas de codes de vérification pour le bulletin que cet appareil a envoyé. Il ne comptera donc pas. Ne saisissez pas votre code de confirmation. Prévenez l’organisateur.
  no-ticket: Un bulletin a été envoyé en votre nom, et seul le navigateur qui l’a envoyé peut afficher ses codes de vérification. Revenez à ce navigateur, ou demandez une nouvelle feuille de codes à l’organisateur et votez à nouveau. Si vous n’avez rien envoyé, prévenez l’organisateur.
  service-failed: Une panne des serveurs du scrutin empêche d’afficher vos codes de vérification. Ne saisissez pas votre code de confirmation. Prévenez l’organisateur.
  no-finalisation: Votre code de finalisation est indisponible pour l’instant. Réessayez. S’il n’arrive pas, téléchargez votre reçu et prévenez l’organisateur.
  finalisation-refused: Votre code de finalisation a été refusé. Téléchargez votre reçu et prévenez l’organisateur.
  bad-confirmation-code: Ce n’est pas votre code de confirmation. Comparez-le à l’étape 3 de votre feuille de codes.
  kernel-unavailable: Ce noyau de calcul ne fonctionne pas dans ce navigateur. Choisissez-en un autre.
  no-randomness: Ce navigateur a besoin de plus de hasard. Bougez le pointeur ou faites défiler la page un moment, puis réessayez.
  unreachable: L’urne est injoignable. Vérifiez votre connexion et réessayez.
  box-down: L’urne ne fonctionne pas pour l’instant. Réessayez dans quelques minutes.
  no-receipt: Aucun reçu n’est revenu.
  refused: L’urne a refusé ce que cet appareil a envoyé. Rechargez la page, ou prévenez l’organisateur.
  reloaded: La page a été rechargée, ce qui met fin à votre session.
  stopped: "Cet appareil a cessé de préparer votre bulletin. Continuez pour vous identifier à nouveau : vos choix sont conservés."
  device-failed: Une erreur s’est produite sur cet appareil. Réessayez, ou rechargez la page.
