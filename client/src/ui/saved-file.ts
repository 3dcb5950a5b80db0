/**
 * Reads a small file as UTF-8, even if an editor or a shell has saved it as UTF-16: a FileReader, unlike `Blob.text`,
 * heeds the byte order mark. A file over `limit` is cut to one byte more, which is enough for its parser to refuse it.
 */
export async function readSavedFile(file: Blob, limit: number): Promise<Uint8Array> {
  if (file.size > limit) return new Uint8Array(await file.slice(0, limit + 1).arrayBuffer());
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      resolve(new TextEncoder().encode(reader.result as string));
    };
    reader.onerror = () => {
      reject(new Error("The file cannot be read."));
    };
    reader.readAsText(file);
  });
}
