# The booth's form for signing in with a certificate file.

namesPublic: If you vote, the public record will hold your certificate, and so show that you voted, but not how.
file: Certificate file
fileHint: Your organisation gave it to you. Its name ends in .p12 or .pfx.
password: The file's password
passwordHint: Neither your password nor your private key leaves this device.

# Why a file does not sign the voter in.
problems:
  no-file: Choose your certificate file.
  too-large: That file is too large to be a certificate file. Choose the one whose name ends in .p12 or .pfx.
  unreadable: That file could not be read. Choose it again.
  not-a-keystore: That is not a certificate file with a key, or it is damaged. Choose the one whose name ends in .p12 or .pfx.
  unsupported-keystore: That file is protected in a way that this page cannot open. Ask the organiser for another.
  wrong-password: That is not the file's password. Check it and try again.
  no-certificate: That file does not hold both a certificate and its private key. Export it again, with the key.
  several-voters: That file holds the certificates of several people. Use one that has only yours.
  unfit-key: That file has no RSA key of 2048 to 8192 bits, which this election needs. Ask the organiser for another certificate.
  unfit-certificate: That certificate cannot be used to sign a ballot. If you have a separate one for signing, choose that.
  untrusted-certificate: That certificate is not from an authority that this election accepts. Choose another, or ask the organiser.
  expired-certificate: That certificate, or its authority's, has expired. Choose a newer one, or ask the organiser.
  early-certificate: That certificate, or its authority's, is not valid yet. Try again later, or ask the organiser.
  unclear-identity: That certificate does not name exactly one voter in the way that this election needs. Ask the organiser.
  not-on-roll: Your certificate is valid, but its holder is not on this election's list of voters. Ask the organiser.
