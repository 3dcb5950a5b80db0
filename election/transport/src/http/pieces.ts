/** This is half of nginx's default limit on a body. */
const PIECE_BYTES = 2 ** 19;
const ACCEPTED = 202;

/** Posts a body in pieces (docs/proxies.md, "Large requests"). Gives the first answer that does not ask for more. */
export async function postInPieces(fetcher: typeof fetch, url: string, init: RequestInit): Promise<Response> {
  const bytes = new TextEncoder().encode(init.body as string);
  if (bytes.length <= PIECE_BYTES) return new Response(null, { status: 413 });
  for (let [start, query] = [0, "piece=first"]; ; start += PIECE_BYTES) {
    const response = await fetcher(`${url}?${query}`, { ...init, body: bytes.slice(start, start + PIECE_BYTES) });
    const left = bytes.length - start - PIECE_BYTES;
    if (response.status !== ACCEPTED || left <= 0) return response;
    await response.body?.cancel();
    const upload = encodeURIComponent(response.headers.get("ostrakon-upload") ?? "");
    query = `piece=${left > PIECE_BYTES ? "next" : "last"}&upload=${upload}`;
  }
}
