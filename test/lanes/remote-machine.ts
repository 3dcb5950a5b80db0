/** The addon's `LaneMachine`, played by a build of driver.cc. A machine's calls cannot wait, so the pipes block. */
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const [CREATE, RESERVE, WRITE, READ, RUN, WIPE] = [0, 1, 2, 3, 4, 5];

function listOf(value) {
  const words = [];
  for (let rest = value; rest > 0n; rest >>= 64n) words.push(BigInt.asUintN(64, rest));
  return [words.length, ...words];
}

/** The program ends when this process does, which closes its input. */
function connect(command) {
  const folder = mkdtempSync(join(tmpdir(), "ostrakon-lanes-"));
  execFileSync("mkfifo", ["requests", "replies"], { cwd: folder });
  spawn("sh", ["-c", 'exec "$@" <requests >replies', "sh", ...command], { cwd: folder, stdio: "inherit" }).unref();
  const requests = openSync(join(folder, "requests"), "w");
  const replies = openSync(join(folder, "replies"), "r");
  rmSync(folder, { recursive: true });

  function receiveWords(count) {
    const words = new BigUint64Array(count);
    for (let at = 0, got; at < words.byteLength; at += got) {
      got = readSync(replies, words, at, words.byteLength - at);
      if (got === 0) throw new Error(`${command.join(" ")} has ended.`);
    }
    return [...words];
  }
  return {
    send: (words) => writeFileSync(requests, BigUint64Array.from(words, BigInt)),
    receive: () => receiveWords(Number(receiveWords(1)[0])),
  };
}

/** The part of the addon that the native kernel's lanes use, with one variant. */
export function remoteLanes(name, command) {
  const { send, receive } = connect(command);
  const [lanes] = receive().map(Number);
  let machines = 0;
  function LaneMachine(_variant, modulus) {
    const id = machines++;
    send([CREATE, id, ...listOf(modulus)]);
    const [radixBits, cellBytes] = receive().map(Number);
    return {
      radixBits: () => radixBits,
      cellBytes: () => cellBytes,
      reserve: (count) => send([RESERVE, id, count]),
      write: (cell, value) => send([WRITE, id, cell, ...listOf(value)]),
      read(cell) {
        send([READ, id, cell]);
        return receive().reduceRight((value, word) => (value << 64n) | word, 0n);
      },
      run: (...programs) => send([RUN, id, programs.length, ...programs.flatMap((words) => [words.length, ...words])]),
      wipe: (first, end) => send([WIPE, id, first, end]),
    };
  }
  return { variants: [{ name, lanes }], LaneMachine };
}
