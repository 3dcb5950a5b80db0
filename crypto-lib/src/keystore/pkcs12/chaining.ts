/** Finishes a CBC decryption whose `blocks` were each decrypted alone. Nothing if the padding is wrong. */
export function unchain(blocks: Uint8Array, iv: Uint8Array, ciphertext: Uint8Array): Uint8Array | undefined {
  const size = iv.length;
  const padded = blocks.map((byte, i) => byte ^ (i < size ? iv[i] : ciphertext[i - size]));
  const count = padded[padded.length - 1];
  const isPadded = count >= 1 && count <= size && padded.subarray(-count).every((byte) => byte === count);
  return isPadded ? padded.subarray(0, -count) : undefined;
}
