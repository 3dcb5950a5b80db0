rankHint: Choisissez les options dans l’ordre, en commençant par votre préférée.
rankAny: Classez-en autant que vous voulez.
rankUpTo: Classez-en jusqu’à {max, number}.
rankAtLeast: Classez-en au moins {min, plural, one {une} other {#}}.
rankBetween: Classez-en entre {min, number} et {max, number}.
rankExactly: Classez-en {count, plural, one {une} other {#}}.
orBlank: Vous pouvez aussi n’en classer aucune, pour voter blanc.
runOff: Si votre premier choix est éliminé, votre voix passe au suivant, mais jamais à une option que vous n’avez pas classée.
transferable: Si votre premier choix est éliminé ou a plus de voix qu’il n’en faut, votre voix passe en tout ou en partie au suivant, mais jamais à une option que vous n’avez pas classée.
schulze: Les options sont comparées deux à deux, et votre voix va à celle que vous classez le plus haut, les options non classées étant dernières à égalité.
reopen: Tout siège remporté par cette option reste vacant.
rankingsPublished: Après la clôture, les classements sont mélangés et publiés sans le nom des votants. Une personne qui connaît votre ordre exact pourrait le reconnaître.
ranked: "{count, plural, one {# classée} other {# classées}} sur {max, number}"
rank: Rang {rank, number}
tooMany: Vous pouvez classer au plus {max, number} options. Retirez-en une pour en classer une autre.
tooFew: Classez au moins {min, plural, one {une option} other {# options}} pour continuer.
order: Votre classement
noneRanked: Rien n’est encore classé.
orderHint: Pour déplacer une option, utilisez ses flèches ou son numéro, ou faites-la glisser par les points.
equalHint: « = » lui donne le même rang qu’à celle du dessus.
startAgain: Recommencer
undo: Rétablir mon classement
rankOf: Rang de {option}
up: Monter {option}
down: Descendre {option}
equal: Classer {option} à égalité avec l’option du dessus
remove: Retirer {option}

placed: "{option} est maintenant au rang {rank, number} sur {ranks, number}."
shares: "{option} partage maintenant le rang {rank, number} sur {ranks, number}."
removed: "{option} ne figure plus dans votre classement."
cleared: Votre classement a été effacé.
restored: Votre classement est rétabli.

gradeHint: Notez chaque option, de « {lowest} » (la note la plus basse) à « {highest} » (la plus haute).
ungraded: Une option sans note compte comme « {lowest} ».
total: Les notes de chaque option sont additionnées, et le total le plus élevé arrive en tête.
majorityJudgment: L’option qui a la meilleure note médiane de tous les votants arrive en tête. Si vous ne donnez aucune note, vous votez blanc.
graded: "{count, plural, one {# notée} other {# notées}} sur {max, number}"
clearGrade: Effacer la note

writeIn: "{count, plural, one {Inscrire un autre nom} other {Inscrire d’autres noms}}"
nameIsTheChoice: Un nom que vous inscrivez remplace tout autre choix.
nameIsAChoice: Chaque nom que vous inscrivez compte pour un de vos choix.
nameLength: Un nom peut avoir {count, number} lettres, ou moins avec des accents ou dans d’autres écritures.
namesPublished: Les noms inscrits peuvent être publiés tels quels.
stayAnonymous: N’ajoutez rien qui vous identifie.
onlyName: Nom
nthName: Nom {nth, number}
noChoiceLeft: Il ne vous reste aucun choix. Retirez-en un pour écrire ici.
tooManyWithNames: Vous pouvez choisir au plus {max, number} options, noms inscrits compris. Retirez-en une pour en choisir une autre.
tooLong: "Ce nom est trop long. Retirez {count, plural, one {# caractère} other {# caractères}}."
repeated: Vous avez déjà inscrit ce nom. Effacez-le, ou précisez-le s’il s’agit d’une autre personne.
listed: « {option} » figure dans la liste. Choisissez cette option, ou précisez le nom s’il s’agit d’une autre personne.
tickInstead: Choisir « {option} »
namesCleared: Ce que vous aviez inscrit a été effacé.

withdrawn: "L’option {option} a été retirée et ne peut pas l’emporter. Le reste de votre réponse compte toujours."
answer:
  equal: à égalité
  restUnranked: Les autres options ne sont pas classées.
  noGrade: Sans note (compte comme la plus basse)
  writtenIn: nom inscrit
