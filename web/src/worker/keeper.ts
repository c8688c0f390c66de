/** Keeps Lorraine's folder, which the Amiga has in memory, in the browser's storage. */

import { Archive, type Computer } from "../../built/lorraine_web";
import { causeOf } from "../protocol";
import { type Files, type Folder, folderOf, Store } from "./store";

export const HOME = "/lorraine/";

/** States are large, and are only read when they are asked for. */
const isState = (path: string) => path.endsWith(".state");

export function storageFault(error: unknown): string {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return isFull
    ? "the browser's storage is full"
    : `the browser's storage cannot be used: ${causeOf(error)}`;
}

export class Keeper {
  readonly store = Store.open();
  #revisions = new Map<string, number>();
  /** Each path in memory with its time, and those that the storage has yet to take. */
  readonly #known = new Map<string, number>();
  readonly #unstored = new Set<string>();
  #turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly computer: Computer,
    private readonly warn: (text: string) => void,
  ) {}

  /** Fills the folder from the storage. */
  async load(): Promise<void> {
    try {
      const [files, revisions] = await (
        await this.store
      ).read("", (path) => !isState(path) && !path.startsWith("backups/"));
      files.forEach(({ bytes, modified }, path) =>
        this.computer.append(HOME + path, bytes, modified),
      );
      this.#revisions = revisions;
    } catch (error) {
      this.warn(`${storageFault(error)}; export your saves before you leave`);
    }
    this.#noteChanges();
    this.#unstored.clear();
  }

  #noteChanges(): void {
    for (const { path, modified } of JSON.parse(this.computer.changes()) as {
      path: string;
      modified?: number;
    }[]) {
      if (modified === undefined) this.#known.delete(path);
      else this.#known.set(path, modified);
      this.#unstored.add(path);
    }
  }

  /** The folders that have changed, as they are now. */
  #unstoredFolders(): Folder[] {
    this.#noteChanges();
    return [...new Set([...this.#unstored].map(folderOf))].map((name) => {
      const own = [...this.#known].filter(([path]) => folderOf(path) === name);
      const bytes = (path: string) => this.computer.read(HOME + path) ?? new Uint8Array();
      const changed = new Set([...this.#unstored].filter((path) => folderOf(path) === name));
      return {
        name,
        files: new Map(own.map(([path, modified]) => [path, { bytes: bytes(path), modified }])),
        base: { revision: this.#revisions.get(name) ?? 0, changed },
      };
    });
  }

  /** Stores what has changed, and says whether there was any. What fails is tried again next time. */
  sync(): Promise<boolean> {
    const work = async () => {
      const folders = this.#unstoredFolders();
      const paths = [...this.#unstored];
      if (paths.length === 0) return false;
      this.#unstored.clear();
      try {
        const results = await (await this.store).commit(folders);
        folders.forEach(({ name }, at) => this.#revisions.set(name, results[at]?.revision ?? 0));
        if (results.some(({ hasBackup }) => hasBackup)) {
          this.warn(
            "another tab has saved this game meanwhile; its saves are now among the backups",
          );
        }
        return true;
      } catch (error) {
        paths.forEach((path) => this.#unstored.add(path));
        throw new Error(storageFault(error), { cause: error });
      }
    };
    return (this.#turn = this.#turn.then(work, work));
  }

  /** All saves, states and backups as a ZIP archive, with those that the storage has refused. */
  async export(): Promise<Uint8Array> {
    await this.sync().catch(() => false);
    const isWanted = (path: string) => /^(saves|states|backups)\//.test(path);
    const stored = this.store.then(async (store) => (await store.read("", isWanted))[0]);
    const files = await stored.catch((): Files => new Map());
    for (const { name, files: own } of this.#unstoredFolders().filter(({ name }) =>
      isWanted(name),
    )) {
      for (const path of files.keys())
        if (folderOf(path) === name && !isState(path)) files.delete(path);
      own.forEach((entry, path) => files.set(path, entry));
    }
    const archive = new Archive();
    files.forEach(({ bytes }, path) => archive.add(path, bytes));
    return archive.pack();
  }

  /** Stores the folders in such an archive. Gives their number, and that of those with a backup. */
  async import(name: string, bytes: Uint8Array): Promise<[number, number]> {
    const [archive, folders] = [Archive.unpack(name, bytes), new Map<string, Folder>()];
    archive.paths().forEach((path, at) => {
      const folder: Folder = folders.get(folderOf(path)) ?? {
        name: folderOf(path),
        files: new Map(),
      };
      folder.files.set(path, { bytes: archive.take(at), modified: Date.now() });
      folders.set(folder.name, folder);
    });
    archive.free();
    try {
      const results = await (await this.store).commit([...folders.values()]);
      return [results.length, results.filter(({ hasBackup }) => hasBackup).length];
    } catch (error) {
      throw new Error(storageFault(error), { cause: error });
    }
  }
}
