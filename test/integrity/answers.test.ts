/** What the monitor makes of an answer's bytes. */
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { decodeBody } from "../../election/observer/src/monitor/decoding.js";
import { isHarmlessPage } from "../../election/observer/src/monitor/error-page.js";

const CODE = Buffer.from("let a = 1;\n".repeat(9000));

/** With an extra field, a name and a comment in its header. */
function namedGzip(bytes) {
  const plain = gzipSync(bytes);
  return Buffer.concat([
    plain.subarray(0, 10).with(3, 4 | 8 | 16),
    Buffer.from("\x02\0\0\0a.js\0note\0"),
    plain.subarray(10),
  ]);
}

test.each([
  ["gzip", gzipSync],
  ["gzip", namedGzip],
  ["deflate", deflateSync],
  ["br", brotliCompressSync],
])("%s is read only as one whole stream (%#)", async (encoding, encode) => {
  const whole = encode(CODE);
  expect(CODE.equals(await decodeBody(whole, encoding))).toBe(true);
  for (const parts of [
    [whole, encode("more()")],
    [whole, encode("")],
    [whole, Buffer.of(0)],
    [whole, Buffer.from("more()")],
    [encode(CODE.subarray(0, 9)), encode(CODE.subarray(9))],
    [whole.subarray(0, -1)],
  ]) {
    const code = expect.stringMatching(/^(bytes-after-stream|invalid-encoding)$/);
    expect(await decodeBody(Buffer.concat(parts), encoding)).toEqual({ unreadable: { code, params: { encoding } } });
  }
});

const isHarmless = (page, type = "text/html") =>
  isHarmlessPage({ headers: { "content-type": [type] }, body: Buffer.from(page) });

test.each([
  "",
  '<html>\r\n<head><title>502 Bad Gateway</title></head>\r\n<body bgcolor="white">\r\n<center><h1>502</h1></center>\r\n<hr><center>nginx/1.26.3</center></body></html>\r\n<!-- a padding to disable MSIE and Chrome friendly error page -->',
  '<!DOCTYPE html><style>\nhtml { color-scheme: light dark; }\nbody { width: 35em; font-family: Tahoma, sans-serif; }\n</style><p>See the <a href="http://nginx.org/r/error_log">error log</a>.<br/><em>nginx</em></p>',
  '<!DOCTYPE HTML PUBLIC "-//IETF//DTD HTML 2.0//EN"><h1>Proxy Error</h1><p>No answer.<br />Reason: <strong>None</strong></p><address>Apache at <a href="mailto:web@example.org">example.org</a></address>',
  '<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01//EN" "http://www.w3.org/TR/html4/strict.dtd"><h1>Überlastet</h1>',
])("a plain error page is harmless (%#)", (page) => expect(isHarmless(page)).toBe(true));

test.each([
  ['<meta http-equiv="refresh" content="0;url=/other">'],
  ["<svg onload=a()>"],
  ['<body onload="a()">'],
  ['<p class="a"onclick="a()">'],
  ['<a href="/other">Vote here</a>'],
  ['<object data="/other">'],
  ['<style>@import "/other";</style>'],
  ["<!--><script>a()</script>-->"],
  ["<scr<b>ipt>"],
  [Buffer.from("\ufeff<script>", "utf16le")],
  ["x".repeat(2 ** 16 + 1)],
  ["%PDF-1.7", "application/pdf"],
  ["<p>", "text/html; charset=utf-16"],
])("any other is not (%#)", (page, type) => expect(isHarmless(page, type)).toBe(false));
