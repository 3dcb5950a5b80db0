# The office's problems with its backups, and with finishing an election. They are used like those in office.yaml.

# Backups

backup-password-length: The password must have {min, number} to {max, number} characters. Nothing was written.
backup-needs-password: The backup is under a password, and none was given.
backup-password-wrong: That password is wrong. Nothing was restored.
backup-damaged: The backup cannot be restored. It is damaged at line {line, number}, or its lines are out of order.
backup-cut-off: The backup cannot be restored. It is cut off after line {line, number}.
backup-without-password: >-
  This backup has no password, so whoever has it can act as this office. Make a new one, and delete this one.
team-since-backup: >-
  The election got its team after this backup. It can go on, but no later election can take the team from this folder.
code-service-since-backup: >-
  The election got its code service after this backup, so the office lacks that service's token. Until the opening, an update
  that names the service again brings it. After that, no voter can be added or given a new sheet.

# Finishing

finished: The election is finished, and its secrets are erased. You can still see its status and export its record.
will-finish: >-
  {isOver, select, true {} other {This election has no result, and its office will never act again. }}This erases the seed of
  every voting code, who has voted, and the mail log, for good. The copy of the board stays, and so
  {hasTeam, select, true {do the team's key and} other {does}} a bare list of the voters.
not-over: Nothing was erased. The election is neither counted nor cancelled.
voting-not-ended: Nothing was erased. The election must first be closed or cancelled.
no-copy-of-board: >-
  Nothing was erased. The office has no copy of the board, and the ballot box gives none. To be rid of the election, delete the
  folder {folder}.
box-not-heard: The office goes by its own copy of the board, since it could not agree with the ballot box.
erasure-incomplete: >-
  The election is finished, but another program is reading the office's database, so the secrets are still in its files. End
  that program, and finish the election again.

# Losses in format 2

only-close-lost: >-
  The ballot box has lost the close, and nothing before it. Send the box's operator the folder {record}, and nothing else of the
  office's. It holds no secret.
board-of-close-lost: >-
  The office has signed its close, and the ballot box no longer has the board that it names. Send the box's operator the folder
  {record}, and nothing else of the office's. It holds no secret.
close-may-be-counted: >-
  The ballot box has lost the close, and guardians may have counted that board already. A second count could give votes away,
  so the office will not close again. The box's operator can put the board back from a later backup, a mirror or a guardian's copy.
