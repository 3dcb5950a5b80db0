/** The chunks of a stream. Safari cannot iterate over the stream itself. */
export async function* readChunks(stream: ReadableStream<Uint8Array>): AsyncIterable<Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let part = await reader.read(); !part.done; part = await reader.read()) yield part.value;
  } finally {
    // A failure of the connection does not matter once the caller has stopped reading.
    await reader.cancel().catch(() => undefined);
  }
}
