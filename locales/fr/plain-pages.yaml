# Model-written. No native speaker has reviewed it.

welcome:
  heading: Ceci est une urne en ligne
  advice: Pour voter, ouvrez le lien de votre invitation.
notFound:
  heading: Il n’y a pas de page à cette adresse
  advice: Ouvrez le lien de votre invitation. Si vous l’avez saisi, vérifiez chaque caractère.
unavailable:
  heading: L’urne ne fonctionne pas pour l’instant
  advice: Rechargez cette page dans quelques minutes. Si rien ne change, prévenez l’organisateur.
