# Model-written. No native speaker has reviewed it.

invitationSubject: "Votre invitation à voter : {title}"
reminderSubject: "Rappel de vote : {title}"
hello: Bonjour,
helloName: Bonjour {name},
invitation: "Vous pouvez voter à ce scrutin : {title}"
reminder: "Nous n’avons pas encore reçu votre vote pour ce scrutin : {title}"
period: Le vote ouvre le {opens} et se termine le {closes}.
periodOnCue: Le vote commence quand l’organisateur le lance, et se termine le {closes}.
onCue: signal de l’organisateur
newCode: Ce code remplace le précédent, qui ne fonctionne plus.
link: "Pour voter, ouvrez votre lien personnel :"
typed: "Si le lien ne fonctionne pas, ouvrez {address} et saisissez votre code de vote :"
secret: "Gardez ceci pour vous : toute personne qui a votre code peut voter en votre nom."
certificateLink: "Pour voter, ouvrez ce lien et identifiez-vous avec votre fichier de certificat (.p12 ou .pfx) et son mot de passe :"
namesPublic: Le registre public de ce scrutin montre qui a voté, mais pas comment.
revote: Vous pouvez voter à nouveau jusqu’à la clôture. Seul votre dernier vote compte.
sheetByPost: Il vous faut aussi votre feuille de codes, que vous recevez séparément.
sheetAttached: Votre feuille de codes est jointe. Imprimez-la, ou ouvrez-la sur un autre appareil que celui avec lequel vous votez.
results: "Participation, résultat et vérification :"
questions: "Questions : {contact}"
