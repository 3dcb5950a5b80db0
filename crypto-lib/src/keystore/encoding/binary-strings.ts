/** node-forge keeps bytes in strings, one to a character. */
export function toBinary(bytes: Uint8Array): string {
  let text = "";
  // Spreading a whole file into one call would overflow the stack.
  for (let i = 0; i < bytes.length; i += 4096) text += String.fromCharCode(...bytes.subarray(i, i + 4096));
  return text;
}

export function fromBinary(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
