# Why the office does not publish an authority's revocation list, and what the officer must know about those lists.

lists-need-certificates: This election's voters have voting codes, so it takes no revocation list.
list-unreadable: >-
  The file is not a revocation list (CRL) that can be used. {detail} Give the authority's own full list, in DER or PEM.
revocation-list-too-large: >-
  The revocation list has more than {limit, number} bytes in DER, which is the most that an election takes.
  Ask the authority for a list without its expired certificates, or for one in several parts.
list-certificates-unreadable: A certificate that came with the revocation list cannot be read. {detail}
list-signer-unknown: >-
  The list was issued by {issuer}, which is not one of this election's authorities.
  If it is an authority below one of them, give its certificate too, and any between the two.
list-from-above: >-
  The list was issued by {issuer}, which is above this election's authority. Give the list that {authority} has issued.
  Its address is in the voters' certificates.
list-signature-unfit: >-
  The list cannot be accepted as that of {issuer}: {fault, select,
  badSignature {it was signed with another key, or it is damaged. If the authority has a new key, give its new certificate too}
  notAllowed {that certificate may not sign revocation lists}
  weakAlgorithm {its signature uses SHA-1 or another weak algorithm. Have it signed with SHA-256}
  other {its signature uses an algorithm that is not supported}}.
list-signer-untrusted: >-
  The certificate of {issuer} has no chain to this election's authorities that lets it issue certificates, both now and
  when the list was issued ({detail}).
list-chain-too-long: >-
  The chain from {issuer} to this election's authority is longer than a ballot's may be, so its voters cannot vote either.
list-signer-revoked: The certificate of {issuer} is revoked, so its lists are not taken, and its voters cannot vote.
list-from-future: The list is dated {issued, zoned}, which is in the future. Check the authority's clock.
list-too-old: >-
  This list of {issuer} has been out of date since {nextUpdate, zoned}, so it is not taken. Give the authority's latest list.
list-superseded: >-
  The election has a list of {issuer} already that is at least as new: {numbered, select, true {number {number}, } other {}}issued
  on {issued, zoned}. Give a later one.

list-missing: >-
  The election cannot open without a current revocation list (CRL) of {issuer}. {address, select,
  own {Download it from {addresses, list}, and add it.}
  above {Download it from the address in a voter's certificate, and add it. The authority's own certificate names
  {addresses, list}, which is usually the list of the authority above it.}
  other {Get it from the authority, and add it.}}{hasOther, select,
  true { The list that the election has is only for authorities, or for another distribution point.} other {}}
close-needs-list: Nothing was closed, since a revocation list is out of date and a revoked certificate's ballot could count.
list-out-of-date: >-
  The revocation list of {issuer} has been out of date since {nextUpdate, zoned}. A certificate that was revoked after
  {issued, zoned} still has a vote. Add the authority's latest list before the close.
no-list: >-
  The election has no revocation list (CRL) for voters' certificates, so a revoked one has a vote.
  If the authority revokes certificates, add its list before the close.
authority-revoked: The authority {issuer} is revoked, so none of its certificates has a vote.
