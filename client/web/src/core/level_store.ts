// Levels in IndexedDB, by hash. Nothing here is needed, so any failure counts as a miss.
import { lasting } from './records';

const STORE = 'levels';
const BYTES_MAX = 256 << 20;
/** Some versions of Safari never answer the first request. */
const LOOKUP_MS = 1500;

function finished<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(new Error(request.error?.message));
  });
}

async function transact<Result>(
  work: (store: IDBObjectStore) => IDBRequest<Result>,
): Promise<Result | undefined> {
  try {
    const opening = indexedDB.open('moonroom');
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const database = await finished(opening);
    const request = work(database.transaction(STORE, 'readwrite').objectStore(STORE));
    database.close();
    return await finished(request);
  } catch {
    return undefined;
  }
}

/** Notes a level as the latest used, and deletes the oldest until the rest fit. */
function noteUse(hash: string, size: number): void {
  const sizes = lasting.readJson<Record<string, number>>('levels');
  delete sizes[hash];
  const kept: [string, number][] = [[hash, size]];
  let total = size;
  for (const [older, olderSize = 0] of Object.entries(sizes).reverse()) {
    total += olderSize;
    if (total > BYTES_MAX) deleteLevel(older);
    else kept.unshift([older, olderSize]);
  }
  lasting.write('levels', JSON.stringify(Object.fromEntries(kept)));
}

export async function readLevel(hash: string): Promise<Uint8Array> {
  const found: unknown = await Promise.race([
    transact((store) => store.get(hash)),
    new Promise((resolve) => setTimeout(resolve, LOOKUP_MS)),
  ]);
  if (!(found instanceof Uint8Array)) return new Uint8Array();
  noteUse(hash, found.length);
  return found;
}

export function writeLevel(hash: string, bytes: Uint8Array): void {
  if (bytes.length > BYTES_MAX) return;
  noteUse(hash, bytes.length);
  void transact((store) => store.put(bytes, hash));
}

export function deleteLevel(hash: string): void {
  void transact((store) => store.delete(hash));
}
