# Model-written. No native speaker has reviewed it.

sheetFor: Pour {name}
scan: Scannez le code QR avec l’appareil photo de votre téléphone, ou ouvrez cette adresse et saisissez votre code de vote.
certificateScan: Ouvrez cette adresse, ou scannez le code QR, sur un appareil qui contient votre fichier de certificat (.p12 ou .pfx). Identifiez-vous avec ce fichier et son mot de passe.
votingLink: Lien de vote
votingCode: Code de vote
fingerprint: Empreinte du scrutin

sheetSecret: Ceci est votre feuille de codes. Ne la montrez à personne et détruisez-la après le scrutin. Ne saisissez jamais un code de vérification ni le code de finalisation sur un appareil.
signIn: S’identifier et choisir
compare: Comparer les codes de vérification
compareDetail: Après l’envoi de votre bulletin, l’écran doit afficher le code de chaque option choisie, et celui d’aucune autre. Si l’un manque ou diffère de cette feuille, arrêtez-vous et prévenez l’organisateur.
newSheet: "Seul le navigateur qui a envoyé le bulletin peut afficher ses codes. Si un code est faux, ou si vous n’avez plus accès à ce navigateur, ne confirmez pas : demandez une nouvelle feuille à l’organisateur, et votez avec celle-ci."
codeCount: "{count, plural, =1 {Vous devez voir 1 code.} other {Vous devez voir # codes.}}"
codesAndUnused: "Vous devez voir {count, number} codes : un par choix, puis Inutilisé 1, Inutilisé 2, etc. pour les choix non utilisés."

unused: Inutilisé {nth, number}
unusedHeading: Choix inutilisés
noParty: Sans parti
confirm: Confirmer, seulement si tous les codes correspondent
confirmDetail: Ne saisissez jamais ce code avant d’avoir vu tous vos codes de vérification correspondre, quoi qu’affiche un écran.
confirmationCode: Code de confirmation
finalise: Vérifier que votre vote est enregistré
finaliseDetail: Le dernier écran doit afficher ce code. Sinon, prévenez l’organisateur.
finalisationCode: Code de finalisation
