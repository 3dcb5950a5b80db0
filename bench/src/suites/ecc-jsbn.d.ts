declare module "ecc-jsbn/lib/sec.js" {
  interface BigInteger {
    constructor: new (digits: string, radix: number) => BigInteger;
    toString(radix: number): string;
  }
  interface Point {
    multiply(scalar: BigInteger): Point;
  }
  interface Curve {
    decodePointHex(hex: string): Point;
    encodePointHex(point: Point): string;
  }
  const curves: { secp256r1(): { getCurve(): Curve; getG(): Point; getN(): BigInteger } };
  export default curves;
}
