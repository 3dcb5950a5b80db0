/** Safari cannot iterate over a stream. */
export async function* readChunks(stream: ReadableStream<Uint8Array>): AsyncIterable<Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let part = await reader.read(); !part.done; part = await reader.read()) yield part.value;
  } finally {
    // A connection that fails after its reader has had enough has done no harm.
    await reader.cancel().catch(() => undefined);
  }
}
