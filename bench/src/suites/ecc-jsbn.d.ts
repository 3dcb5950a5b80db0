declare module "ecc-jsbn/lib/sec.js" {
  interface BigInteger {
    constructor: new (digits: string, radix: number) => BigInteger;
    toString(radix: number): string;
  }
  interface Point {
    multiply(scalar: BigInteger): Point;
    getX(): { toBigInteger(): BigInteger };
  }
  const curves: { secp256r1(): { getG(): Point; getN(): BigInteger } };
  export default curves;
}
