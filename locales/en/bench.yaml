# The benchmark pages. They are for developers, and so only in English. The names of cases are data, and are with the suites.
name: Ostrakon benchmarks
navigation: Benchmarks
method: Each case is warmed up first, and every result is checked. Keep this tab in front while it runs.
run: Run
cancel: Cancel
export: Export {format}

fields:
  compare: Compare
  kernels: Kernels
  modulus: Modulus, in bits
  threads: Kernel workers
  runs: Runs of each case
  servers: Exp-servers
  serversHint: Two or more URLs, separated by spaces. They are sent only test numbers.

exponentiation:
  title: Exponentiation
  about: >-
    The time for a batch of modular exponentiations with secret exponents, conversions and messages included. Ostrakon's
    kernels build a table for a fixed base, and that counts too. With servers, this redraws Gailly's figures and tables 2
    and 3 of Mainini and Haenni.
  work: Batch size
  contenders:
    plain-bigint: Plain BigInt
    gmp-wasm: gmp-wasm
    one-server: One server, nothing hidden
    split-unchecked: Split, unchecked (Algorithm 2)
    split-decoys: Split, with decoys (Algorithm 5)
    split-checked: Split, with the batch check
    split-auto: Split if it pays (auto)
  exponent: Exponent, in bits or “full”
  batch: Batch sizes
  bases: Bases
  kindsOfBase:
    distinct: Distinct
    fixed: One fixed base
  clientKernel: Kernel beside the servers

primitives:
  title: Primitives
  about: >-
    Table 3 of the Scytl paper: the time for one operation. Hashes and AES take 1 KiB, PBKDF2 makes 256 bits in 1,000
    rounds, and public keys have 2048 bits. ElGamal's secret key is always as long as q here, which in the paper's short
    variant it is not.
  work: Operation
  contenders:
    ostrakon: Ostrakon
    jsbn: Ostrakon on jsbn
    sjcl: sjcl
    node-forge: node-forge
    webcrypto: WebCrypto

ballot:
  title: Ballot
  about: >-
    One contest with up to ten choices. Preparing runs while the voter chooses. “After Cast” is all that is left on the
    device once the choices are known: sealing, signing and encoding. Verifying is what the ballot box then does, measured
    here on this device. On a curve, the wasm kernels stand for the curve kernel, and the others for @noble/curves.
  work: Options
  options: Numbers of options
  group: Group
  when: Use the exp-servers
  outsourced: "{powers} powers outsourced ({reasons})"

returnCodes:
  title: Return codes
  about: >-
    The test election of the Scytl paper at 2048 bits: one party and 5 candidates, then one party and 41 candidates. Its
    voters waited 5 to 43 seconds after their last choice. The servers answer from memory here, and their time is left out.
  work: Operation
  measure: Measure
  works:
    election: The test election
    one-key: ElGamal under one key
    default-group: The same at 3072 bits
    multi-key: ElGamal under 48 keys
  exponents: Exponents
  blanks: Choices may be left blank

curves:
  title: Curves
  about: >-
    The time for one multiplication of a point by a secret scalar, on one thread. Every contender begins with encoded
    points and ends with encoded results. libsodium.js has a table only for the generator. ecc-jsbn has none, and is the
    library that UCL's paper on elliptic curves in JavaScript compares itself with. The paper ships its tables from the
    server, so this can also time reading one.
  work: Operation
  contenders:
    ristretto255: ristretto255, on the curve kernel
    libsodium: ristretto255, on libsodium.js
    ristretto255-noble: ristretto255, on @noble/curves
    p256: p256, on the curve kernel
    p256-noble: p256, on @noble/curves
    ecc-jsbn: p256, on ecc-jsbn
    p28224: p28224, on @noble/curves
  batch: Multiplications in a batch
  base: Points
  kindsOfBase:
    distinct: Distinct points
    known: The generator
    fresh: One new point for the batch
  tables: Tables on @noble/curves

transfer:
  title: Oblivious transfer
  about: >-
    The voter's side of CHVote's oblivious transfer, for k choices out of 2k: the query takes 2k exponentiations, and
    opening the response k. The sender's work is done on this device too, and is not timed.
  work: Choices
  where: Where
  places:
    local: On this device
    outsourced: Split across the exp-servers, and checked
  choices: Numbers of choices, up to 100

progress:
  label: Progress
  starting: Starting…
  measuring: Measuring {doing}
  cancelled: Cancelled.
  done: Done.
  allFailed: Every case failed.
  someFailed: "{failed} of {cases} cases failed."

results:
  title: Results
  incomplete: Results, incomplete
  chart: Median time against {work}
  contender: Contender
  median: Median
  range: Range
  ratio: To the best
  runs: Runs
  between: "{least} to {most}"
  correct: "{count} correct"
  failed: Failed. {note}

problems:
  nothingTicked: Tick at least one of each kind of thing to measure.
  notNumbers: "{field}: give whole numbers from 1 to {max}."
  notOneNumber: "{field}: give one whole number from 1 to {max}."
  longExponent: "Exponent: with a modulus of {size} bits, give at most {most} bits, or “full”."
  noBenchmark: There is no benchmark of {name}.
  noGroup: There is no group of {size} bits.
  wrongResult: Wrong result.
  someServer: A server
  tooFewServers: This needs the addresses of more servers.
  curve: Work on a curve is never outsourced. Choose another group.

device:
  title: This device
  memory: about {gigabytes} GB, or more
  notTold: not told
  fineClock: fine
  coarseClock: coarse, since the page is not isolated

entropy:
  title: Entropy
  about: >-
    The booth's collectors, feeding a Fortuna accumulator. In the booth, {source} makes it ready at once. Here that source
    is held back, to show how long a browser without it would wait.
  fromEvents: From events alone
  ready: Ready after {time}.
  notReady: Not ready yet. Move the pointer, scroll, touch or type.
  progress: Bits from events
  estimate: Estimated bits
  bitsSoFar: "{bits}, with {needed} needed"
  firstOutput: First output
  refused: refused so far
  reset: Reset
  typing: Type here
  typingHint: Only the timing of a key is used. What you type is neither shown nor kept.
  bySource: By source
  table: Entropy by source
  source: Source
  bitsEach: Bits each
  events: Events
  bits: Bits
  heldBack: held back here
  caution: >-
    The bits are cautious estimates, not measurements. A scripted event, a held key and a repeated or empty reading earn
    none.
