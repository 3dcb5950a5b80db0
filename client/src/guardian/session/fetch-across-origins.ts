/** No proxy in common use refuses a body that is smaller than this, and the transport would not cut one into pieces. */
const SMALL_BODY = 2 ** 19;

/**
 * A proxy's own refusal of a large body allows no origin, so a browser reports it as a failed connection. This gives the
 * refusal back, and the transport then sends the body in pieces. If the connection did fail, so does the first piece.
 */
export const fetchAcrossOrigins: typeof fetch = (url, init) =>
  fetch(url, init).catch((error: unknown) => {
    if (typeof init?.body === "string" && init.body.length > SMALL_BODY) return new Response(null, { status: 413 });
    throw error;
  });
