/** All that the page can ask of a worker. */

import init, { Computer, Game } from "../../built/lorraine_web";
import {
  type AmigaMenu,
  causeOf,
  type GivenFile,
  type Manual,
  type Slot,
  SLOTS,
} from "../protocol";
import { HOME, Keeper, storageFault } from "./keeper";
import { Playing, type Tell } from "./playing";

const CHUNK = 16 << 20;
const SYNC_INTERVAL = 2000;

/** The player's controls. */
export type Control = keyof Pick<
  Game,
  | "press"
  | "release"
  | "release_all"
  | "strike"
  | "set_pad"
  | "point"
  | "leave"
  | "set_captured"
  | "roll"
  | "set_button"
  | "reset"
  | "put_disk"
  | "pick_from_menu"
>;

const blobOf = (bytes: Uint8Array = new Uint8Array()) =>
  new Blob([bytes as Uint8Array<ArrayBuffer>]);
const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());

export class Session {
  #computer!: Computer;
  #keeper!: Keeper;
  #playing?: Playing;
  /** Whether the user has done anything that is worth resuming. */
  #isPlayed = false;
  #syncedAt = 0;
  #lastFault = "";
  #gifts = 0;

  constructor(private readonly tell: Tell) {}

  get #game(): Game {
    if (!this.#playing) throw new Error("nothing is running");
    return this.#playing.game;
  }

  #warn = (text: string) =>
    this.tell({ kind: "warning", text: text.replace(/\/files\/\d+\//g, "") });

  async prepare(module: WebAssembly.Module): Promise<void> {
    await init({ module_or_path: module });
    this.#computer = new Computer(-60 * new Date().getTimezoneOffset());
    this.#computer.set_time(Date.now());
    this.#keeper = new Keeper(this.#computer, this.#warn);
    await this.#keeper.load();
  }

  /** Puts files in a folder of their own. Gives that, and what is at its top. */
  async #give(files: GivenFile[]): Promise<[string, string[]]> {
    const folder = `/files/${this.#gifts++}/`;
    const clean = (path: string) => path.split("/").filter((name) => !/^\.{0,2}$/.test(name));
    for (const { path, blob } of files) {
      const modified = blob instanceof File ? blob.lastModified : Date.now();
      for (let at = 0; at === 0 || at < blob.size; at += CHUNK) {
        this.#computer.append(
          folder + clean(path).join("/"),
          await bytesOf(blob.slice(at, at + CHUNK)),
          modified,
        );
      }
    }
    return [folder, [...new Set(files.map(({ path }) => folder + clean(path)[0]))]];
  }

  /** Switches on, paused. Gives the programs to choose from if one has to be named, or else none. */
  async start(files: GivenFile[], program?: string): Promise<string[]> {
    const [folder, tops] = await this.#give(files);
    let game: Game | undefined, fault: unknown;
    // Several files are disks, or else a program and what belongs to it.
    for (const paths of tops.length > 1 ? [tops, [folder]] : [tops]) {
      try {
        game ??= this.#computer.start(paths, program);
      } catch (error) {
        if (error instanceof WebAssembly.RuntimeError) throw error;
        if (this.#computer.choices().length > 0) return this.#computer.choices();
        fault ??= error;
      }
    }
    if (!game) throw fault;
    const stop = (error: unknown) => this.tell({ kind: "stopped", text: causeOf(error) });
    this.#playing = new Playing(game, this.tell, (hasSaved) => this.#afterTurn(hasSaved), stop);
    return [];
  }

  #afterTurn(hasSaved: boolean): void {
    const now = Date.now();
    this.#computer.set_time(now);
    this.#computer.warnings().forEach(this.#warn);
    if (!hasSaved && now < this.#syncedAt + SYNC_INTERVAL) return;
    this.#syncedAt = now;
    this.#keeper.sync().then(
      (hasStored) => {
        if (hasStored && (hasSaved || this.#lastFault)) this.tell({ kind: "saved" });
        this.#lastFault = "";
      },
      (error: unknown) => {
        const text = `${causeOf(error)}, so the game is not saved yet; make room, or export your saves`;
        if (text !== this.#lastFault) this.#warn((this.#lastFault = text));
      },
    );
  }

  setSpeaker(port: MessagePort): void {
    if (this.#playing) this.#playing.speaker = port;
  }

  setPaused(isPaused: boolean): void {
    this.#playing?.setPaused(isPaused);
  }

  drawn(): void {
    this.#playing?.drawn();
  }

  control<Name extends Control>(name: Name, ...args: Parameters<Game[Name]>): void {
    this.#isPlayed ||= ["press", "strike", "set_pad", "set_button"].includes(name);
    (this.#game[name] as (...values: unknown[]) => void)(...args);
    if (name === "put_disk") this.#playing?.show();
  }

  /** Before the page may go: stores the saves, and a state to go on from. Fails if a save is not stored. */
  async leave(): Promise<void> {
    if (!this.#playing) return;
    this.#game.flush();
    await this.#keeper.sync();
    // A mere look at a game does not replace the state of an evening's play.
    if (this.#isPlayed)
      await this.saveState("resume").catch((error: unknown) => this.#warn(causeOf(error)));
  }

  text(): string {
    return this.#game.text();
  }

  menus(): AmigaMenu[] {
    return JSON.parse(this.#game.menus()) as AmigaMenu[];
  }

  manuals(): Manual[] {
    return JSON.parse(this.#game.manuals()) as Manual[];
  }

  async insert(drive: number, file: GivenFile): Promise<void> {
    const [, [path = ""]] = await this.#give([file]);
    this.#game.insert(drive, path);
    this.#playing?.show();
  }

  #slotPath(slot: string, claims = false): string {
    return `${this.#game.state_folder(claims).slice(HOME.length)}/${slot}.state`;
  }

  async #readSlot(slot: string) {
    const path = this.#slotPath(slot);
    return (await (await this.#keeper.store).read(path))[0].get(path);
  }

  slots(): Promise<Slot[]> {
    const describe = async (name: string): Promise<Slot> => {
      const entry = await this.#readSlot(name).catch(() => undefined);
      return {
        name,
        saved: entry && { at: entry.modified, thumbnail: blobOf(Game.thumbnail_of(entry.bytes)) },
      };
    };
    return Promise.all(SLOTS.map(describe));
  }

  async saveState(slot: string): Promise<void> {
    const [path, bytes] = [this.#slotPath(slot, true), this.#game.save_state()];
    await this.#keeper.sync();
    try {
      await (await this.#keeper.store).put(path, { bytes, modified: Date.now() });
    } catch (error) {
      throw new Error(`${storageFault(error)}, so the state is not saved`, { cause: error });
    }
  }

  /** Goes to the state in a slot, or in a file. */
  async loadState(source: string | GivenFile): Promise<void> {
    const isSlot = typeof source === "string";
    const bytes = isSlot ? (await this.#readSlot(source))?.bytes : await bytesOf(source.blob);
    if (!bytes) throw new Error("there is no state in that slot");
    this.#game.load_state(isSlot ? `state ${source}` : source.path, bytes);
    this.#playing?.show();
  }

  exportState(): Blob {
    return blobOf(this.#game.save_state());
  }

  async exportSaves(): Promise<Blob> {
    this.#playing?.game.flush();
    return blobOf(await this.#keeper.export());
  }

  async importSaves({ path, blob }: GivenFile): Promise<[number, number]> {
    return this.#keeper.import(path, await bytesOf(blob));
  }

  /** Keeps a Kickstart, which may come with its key, or an extra. Gives its name. */
  async add(kind: "roms" | "extras", files: GivenFile[]): Promise<string> {
    const [, tops] = await this.#give(files);
    const path = tops.find((path) => !/\/rom\.key$/i.test(path)) ?? "";
    const name =
      kind === "roms" ? this.#computer.add_kickstart(path) : this.#computer.add_extra(path);
    await this.#keeper.sync();
    return name;
  }

  /** The paths of the Kickstarts and the extras. */
  async additions(): Promise<string[]> {
    const store = await this.#keeper.store;
    return [...(await store.paths("roms/")), ...(await store.paths("extras/"))];
  }

  async remove(path: string): Promise<void> {
    await (await this.#keeper.store).put(path, undefined);
  }

  /** Runs some files headless with options of `lorraine run`. Gives the digest and the milliseconds. */
  async measure(files: GivenFile[], words: string[]): Promise<[string, number]> {
    const [folder] = await this.#give(files);
    const inFolder = (word: string) =>
      files.some(({ path }) => path === word) ? folder + word : word;
    const start = performance.now();
    return [this.#computer.run_headless(words.map(inFolder)), performance.now() - start];
  }
}
