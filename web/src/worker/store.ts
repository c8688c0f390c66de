/**
 * Lorraine's folder in IndexedDB. This layout is a stored format.
 *
 * `files` has each file by its path, and each folder by its path and a slash. `revisions` counts
 * the changes of each title's folder, such as `saves/Score4-77d01e5c9a3b8f42`. A folder is changed
 * in one transaction, so it is always wholly as one tab has left it.
 */

export interface Entry {
  bytes: Uint8Array;
  /** In milliseconds since 1970. */
  modified: number;
}

export type Files = Map<string, Entry>;

/** A title's folder as one tab has it. */
export interface Folder {
  name: string;
  files: Files;
  /** The revision that it comes from, and the paths that have changed or gone since. */
  base?: { revision: number; changed: Set<string> };
}

/** The title's folder that a path is in. */
export function folderOf(path: string): string {
  return path.split("/", 2).join("/");
}

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the storage has failed"));
  });
}

async function read(
  files: IDBObjectStore,
  prefix: string,
  isWanted: (path: string) => boolean,
): Promise<Files> {
  const paths = (await result(
    files.getAllKeys(IDBKeyRange.bound(prefix, prefix + "\uFFFF")),
  )) as string[];
  const entry = async (path: string) => [path, (await result(files.get(path))) as Entry] as const;
  return new Map(await Promise.all(paths.filter(isWanted).map(entry)));
}

/** A note only says whose a folder is, and any start may renew it. */
const isNote = (path: string) => /\/original\.(lorraine|txt)$/.test(path);

function areEqual(a: Uint8Array, b?: Uint8Array): boolean {
  return b !== undefined && indexedDB.cmp(a, b) === 0;
}

export class Store {
  private constructor(private readonly database: IDBDatabase) {}

  static async open(): Promise<Store> {
    const request = indexedDB.open("lorraine", 1);
    request.onupgradeneeded = () => {
      for (const name of ["files", "revisions"]) request.result.createObjectStore(name);
    };
    return new Store(await result(request));
  }

  /** Does all of some work, or none. */
  async #transact<T>(
    mode: IDBTransactionMode,
    work: (files: IDBObjectStore, revisions: IDBObjectStore) => T | Promise<T>,
  ): Promise<T> {
    const transaction = this.database.transaction(["files", "revisions"], mode, {
      durability: "strict",
    });
    const end = new Promise<DOMException | Error | null>((resolve) => {
      transaction.oncomplete = () => resolve(null);
      transaction.onabort = () => resolve(transaction.error ?? new Error("the storage has failed"));
    });
    try {
      const value = await work(
        transaction.objectStore("files"),
        transaction.objectStore("revisions"),
      );
      const failure = await end;
      if (failure) throw failure;
      return value;
    } catch (error) {
      if (!transaction.error) transaction.abort();
      throw transaction.error ?? error;
    }
  }

  /** The files whose paths begin so and suit a test, and every folder's revision at that moment. */
  read(
    prefix: string,
    isWanted: (path: string) => boolean = () => true,
  ): Promise<[Files, Map<string, number>]> {
    return this.#transact("readonly", async (files, revisions) => {
      const names = (await result(revisions.getAllKeys())) as string[];
      const counts = (await result(revisions.getAll())) as number[];
      return [
        await read(files, prefix, isWanted),
        new Map(names.map((name, at) => [name, counts[at] ?? 0])),
      ];
    });
  }

  async paths(prefix: string): Promise<string[]> {
    const paths: string[] = [];
    await this.read(prefix, (path) => paths.push(path) < 0);
    return paths;
  }

  put(path: string, entry: Entry | undefined): Promise<void> {
    return this.#transact(
      "readwrite",
      (files) => void (entry ? files.put(entry, path) : files.delete(path)),
    );
  }

  /**
   * Stores some folders. Saves that one of them does not come from are first moved to `backups`,
   * and so is a state that would be replaced. Gives each one's new revision, and whether that was so.
   */
  commit(folders: Folder[]): Promise<{ revision: number; hasBackup: boolean }[]> {
    return this.#transact("readwrite", (files, revisions) => {
      const commit = async ({ name, files: own, base }: Folder) => {
        const stored = ((await result(revisions.get(name))) as number | undefined) ?? 0;
        const isSaves = name.startsWith("saves/");
        const isReal = (path: string) => !isNote(path) && !path.endsWith("/");
        if (base && !(isSaves && [...base.changed].some((path) => !isNote(path)))) {
          base.changed.forEach((path) =>
            own.has(path) ? files.put(own.get(path), path) : files.delete(path),
          );
          return { revision: base.revision, hasBackup: false };
        }
        const isInStep = base?.revision === stored;
        const isReplaced = (path: string) => isSaves || own.has(path);
        const old: Files = isInStep
          ? new Map<string, Entry>()
          : await read(files, name + "/", isReplaced);
        const hasBackup = [...old].some(
          ([path, { bytes }]) => isReal(path) && !areEqual(bytes, own.get(path)?.bytes),
        );
        for (const [path, entry] of old) {
          if (hasBackup)
            files.put(entry, `backups/${name.split("/")[1]}-${stored}${path.slice(name.length)}`);
          files.delete(path);
        }
        for (const path of isInStep ? base.changed : own.keys()) {
          if (own.has(path)) files.put(own.get(path), path);
          else files.delete(path);
        }
        revisions.put(stored + 1, name);
        return { revision: stored + 1, hasBackup };
      };
      return Promise.all(folders.map(commit));
    });
  }
}
