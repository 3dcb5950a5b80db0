// A proof of one's own: knowledge of the x and r in a Pedersen commitment g^x * h^r.
import { claimOf, createEngine, createRandom, groups, prove, smallPrimes, verify } from "ostrakon";

const engine = await createEngine();
const random = createRandom();
const group = groups.ffdhe3072;
// Nobody knows the logarithm of one small prime to the base of another.
const [g, h] = smallPrimes(group, 2);
const [x, r] = [42n, random.below(group.q)];
const jobs = [
  { base: g, exponent: x },
  { base: h, exponent: r },
];
const [commitment] = await engine.multiExp(group, [jobs]);

const equation = {
  terms: [
    { base: g, witness: 0 },
    { base: h, witness: 1 },
  ],
  image: [{ base: commitment, exponent: 1n }],
};
const claimFor = (purpose) => claimOf(group, [[equation]], purpose);
const proof = await prove({ engine, random }, claimFor("bid 7"), [x, r]);
for (const purpose of ["bid 7", "bid 8"]) console.log(`${purpose}: ${await verify(engine, claimFor(purpose), proof)}`);
await engine.close();
