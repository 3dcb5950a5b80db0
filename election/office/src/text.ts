/** Windows-1252 from 0x80 to 0x9f, which some releases of Node decode as control characters. */
const WINDOWS_SIGNS = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || (first === 0 && second !== 0) ? "utf-16be" : "utf-8";
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    return Array.from(bytes, (byte) => WINDOWS_SIGNS.charAt(byte - 0x80) || String.fromCharCode(byte)).join("");
  }
}

/** A text file as people save them: UTF-8 or UTF-16, with or without a mark, or else Windows-1252; any line ends. */
export const decodeText = (bytes: Uint8Array): string => decode(bytes).replace(/\r\n?/g, "\n").normalize();
