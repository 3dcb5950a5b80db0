# Model-written. No native speaker has reviewed it.

heading: Vérifier ce bulletin sur un autre appareil
discarded: Ce bulletin ne sert plus qu’à la vérification et ne sera jamais déposé.
scan: Scanner le code avec un autre appareil
reveals: Le code et son lien révèlent les choix de ce bulletin. Ne les montrez à personne.
qrCode: Code QR du lien qui vérifie ce bulletin
noCamera: Afficher plutôt le lien
command: "Ouvrez-le sur l’autre appareil, ou donnez-le à cette commande :"
copy: Copier le lien
copied: Copié.
selected: Le lien est sélectionné. Vous pouvez le copier.
compare: Comparer
compareDetail: "L’autre appareil doit afficher vos choix et ce numéro de suivi en entier, qui doit être celui que vous avez noté :"
ifDifferent: À la moindre différence, ne votez pas sur cet appareil. Utilisez-en un autre et prévenez l’organisateur.
vote: Voter
fresh: Vous recevez un nouveau bulletin, avec les mêmes choix et un nouveau numéro de suivi. Vous pouvez le déposer, ou le vérifier aussi.
back: Revenir pour voter
