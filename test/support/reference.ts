/** Square and multiply, for the fast paths to answer to. */
export function referencePower(base, exponent, modulus) {
  let result = 1n % modulus;
  for (let b = ((base % modulus) + modulus) % modulus, e = exponent; e > 0n; e >>= 1n, b = (b * b) % modulus) {
    if (e & 1n) result = (result * b) % modulus;
  }
  return result;
}
