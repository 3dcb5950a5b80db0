/**
 * A small file in UTF-8, though an editor or a shell has saved it as UTF-16: a FileReader, unlike `Blob.text`, heeds the
 * byte order mark. Of a file over `limit`, it gives just enough for its reader to refuse it.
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
