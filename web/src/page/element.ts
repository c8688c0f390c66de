/** `<lorraine-amiga>`: an Amiga with its menu. `docs/web.md` describes its attributes. */

import { causeOf, type GivenFile, type News, type Status } from "../protocol";
import { Connection, own } from "./connection";
import { button, div } from "./dom";
import { download, dropped, type Progress } from "./files";
import { Input } from "./input";
import { Menu } from "./menu";
import { allPages, chooser, type Context } from "./pages";
import { Speaker } from "./speaker";
import style from "./style.css";
import { screenJoystick, screenKeyboard } from "./touch";
import { View } from "./view";

export class AmigaElement extends HTMLElement {
  readonly #view = new View();
  readonly #speaker = new Speaker();
  readonly #menu = new Menu(() => this.#followMenu());
  readonly #input = new Input(this.#view.canvas, () => this.#toggleMenu());
  readonly #context: Context;
  #amiga?: Connection;
  #status?: Status;
  /** What is running. */
  #opened?: [GivenFile[], string?];
  /** Counts the games that have been asked for, so that only the last one starts. */
  #openings = 0;
  #isOpening = false;
  /** Whether the user has given up saves that could not be stored. */
  #mayLoseSaves = false;
  #connected?: AbortController;

  constructor() {
    super();
    const [amiga, status] = [() => this.#amiga, () => this.#status];
    this.#context = {
      menu: this.#menu,
      speaker: this.#speaker,
      get amiga() {
        return amiga();
      },
      get status() {
        return status();
      },
      attempt: (work) => this.#attempt(work),
      withWorker: (work) => this.#withWorker(work),
      open: (files, program) => this.open(files, program),
      openFourfold: () => this.#openFourfold(),
      restart: async () => this.#opened && this.open(...this.#opened),
      toggleFullScreen: () =>
        document.fullscreenElement ? document.exitFullscreen() : this.requestFullscreen(),
      say: (text) => this.#view.say(text),
    };
    this.#menu.pages = allPages(this.#context);
    this.#build();
  }

  #build(): void {
    const panels = [screenKeyboard(this.#input), screenJoystick(this.#input)];
    const toggles = panels.map((panel, at) =>
      button(
        ["Keys", "Stick"][at] ?? "",
        () => {
          panels.forEach((other) => (other.hidden = other !== panel || !panel.hidden));
          toggles.forEach((toggle, at) => (toggle.ariaPressed = String(!panels[at]?.hidden)));
        },
        { className: "for-touch", ariaPressed: "false" },
      ),
    );
    this.#view.line.append(
      button("Amiga menus", () => this.#menu.show("Amiga menus"), { className: "for-touch" }),
      ...toggles,
      button("Menu", () => this.#toggleMenu(), { title: "F12", ariaKeyShortcuts: "F12" }),
    );
    this.#view.stage.append(this.#menu.root);
    const [root, sheet] = [this.attachShadow({ mode: "open" }), new CSSStyleSheet()];
    sheet.replaceSync(style);
    root.adoptedStyleSheets = [sheet];
    root.append(div("whole", this.#view.stage, ...panels, this.#view.line));

    this.addEventListener("keydown", (event) => {
      if (
        event.code !== "F12" &&
        !(
          event.code === "Escape" &&
          this.#menu.isOpen &&
          event.composedPath()[0] !== this.#view.canvas
        )
      )
        return;
      event.preventDefault();
      this.#toggleMenu();
    });
    for (const gesture of ["keydown", "pointerup"])
      this.addEventListener(gesture, () => this.#speaker.wake());
    this.addEventListener("dragover", (event) => event.preventDefault());
    this.addEventListener("drop", (event) => {
      event.preventDefault();
      const files = event.dataTransfer && dropped(event.dataTransfer);
      void this.#attempt(async () => this.#takeDrop((await files) ?? []));
    });
  }

  connectedCallback(): void {
    const { signal } = (this.#connected = new AbortController());
    document.addEventListener("visibilitychange", () => this.#followVisibility(), { signal });
    const poll = () => {
      if (signal.aborted) return;
      this.#input.pollJoysticks();
      requestAnimationFrame(poll);
    };
    poll();
    this.#followMenu();
    if (this.#openings === 0) void this.#attempt(() => this.#openWhatIsAskedFor());
  }

  disconnectedCallback(): void {
    this.#connected?.abort();
    this.#followVisibility();
  }

  /** Runs some files in place of what is running. If that fails, the present game is still there. */
  open(files: GivenFile[], program?: string): Promise<void> {
    return this.#open(() => Promise.resolve(files), program);
  }

  /** The text on the Amiga's screen. */
  async text(): Promise<string> {
    return (await this.#amiga?.call("text")) ?? "";
  }

  /** Runs some files headless, with the words of `lorraine run`. Gives the digest and the milliseconds. */
  measure(files: GivenFile[], words: string[]): Promise<[string, number]> {
    return this.#withWorker((worker) => worker.call("measure", files, words));
  }

  #openWhatIsAskedFor(): Promise<void> {
    const query = new URLSearchParams(this.hasAttribute("whole-page") ? location.search : "");
    const words = (name: string) => this.getAttribute(name)?.split(/\s+/).filter(Boolean) ?? [];
    const program = query.get("program") ?? this.getAttribute("program") ?? undefined;
    // Anybody can write a link, but only the site's owner an attribute.
    const origins = query.has("file")
      ? words("allow-origins").map((it) => new URL(it).origin)
      : undefined;
    const addresses = query.has("file")
      ? query.getAll("file")
      : [this.getAttribute("file") ?? []].flat();
    if (addresses.length === 0) return this.#openFourfold();
    return this.#open(
      (progress) => Promise.all(addresses.map((it) => download(it, progress, origins))),
      program,
    );
  }

  async #openFourfold(): Promise<void> {
    const get = (progress: Progress) => async (name: string) => {
      const { blob } = await download(own(`Fourfold/${name}.bin`), progress);
      return { path: `Fourfold/${name}`, blob };
    };
    await this.#open((progress) => Promise.all(["Fourfold", "Fourfold.info"].map(get(progress))));
    this.#view.say("Menu, Open plays your own files");
  }

  async #takeDrop(files: GivenFile[]): Promise<void> {
    const [first, second] = files;
    if (!first) return;
    if (!this.#amiga || second || !first.path.endsWith(".state")) return this.open(files);
    await this.#amiga.call("loadState", first);
    this.#menu.hide();
  }

  async #open(
    getFiles: (progress: Progress) => Promise<GivenFile[]>,
    program?: string,
  ): Promise<void> {
    const opening = ++this.#openings;
    const progress =
      (text: string): Progress =>
      (...bytes) => {
        if (opening === this.#openings && this.#isOpening) this.#view.showProgress(text, ...bytes);
      };
    let amiga: Promise<Connection> | undefined;
    try {
      this.#isOpening = true;
      this.#followMenu();
      progress("Loading")(0);
      // The new game may be the same one, and must find what this one has written.
      await this.#leave();
      amiga = Connection.open(progress("Loading the emulator"));
      const [files, worker] = await Promise.all([getFiles(progress("Downloading")), amiga]);
      progress("Starting")(0);
      const choices = await worker.call("start", files, program);
      if (opening !== this.#openings) return;
      if (choices.length > 0) return await this.#menu.show(chooser(this.#context, files, choices));
      this.#begin(worker);
      [this.#opened, amiga] = [[files, program], undefined];
    } finally {
      amiga?.then(
        (unused) => unused.close(),
        () => undefined,
      );
      if (opening === this.#openings) {
        this.#isOpening = false;
        this.#view.showProgress();
        this.#followMenu();
      }
    }
  }

  async #leave(): Promise<void> {
    try {
      await this.#amiga?.call("leave");
    } catch (error) {
      if (this.#mayLoseSaves) return;
      this.#mayLoseSaves = true;
      const remedy = "Export the saves under Storage, and then open the file again.";
      throw new Error(`${causeOf(error)}, so the present game is not saved.\n${remedy}`, {
        cause: error,
      });
    }
  }

  #begin(amiga: Connection): void {
    this.#amiga?.close();
    [this.#amiga, this.#status, this.#mayLoseSaves] = [amiga, undefined, false];
    this.#view.warn();
    amiga.onnews = (news) => this.#hear(amiga, news);
    amiga.early.forEach(amiga.onnews);
    this.#speaker.newPort().then(
      (port) => amiga.send("setSpeaker", port),
      (error: unknown) => this.#view.say(causeOf(error)),
    );
    this.#menu.hide();
    if (this.hasAttribute("whole-page")) this.#view.canvas.focus();
  }

  #hear(amiga: Connection, news: News): void {
    switch (news.kind) {
      case "picture":
        this.#view.draw(news);
        return void requestAnimationFrame(() => amiga.send("drawn"));
      case "status":
        return this.#takeStatus(news.status);
      case "saved":
        this.#view.withdraw("not saved yet");
        return this.#view.say("Saved in this browser");
      case "warning":
        return this.#view.warn(news.text);
      case "stopped":
        // It can store nothing more, and must not keep another game from starting.
        this.#mayLoseSaves = true;
        return void this.#attempt(() => Promise.reject(new Error(news.text)));
    }
  }

  #takeStatus(status: Status): void {
    const before = this.#status;
    this.#status = status;
    this.#view.showLights(status);
    this.#input.follow(status);
    if (this.hasAttribute("whole-page")) document.title = `${status.title} - Lorraine`;
    if (status.crash && !before?.crash) this.#view.warn(`the Amiga crashed: ${status.crash}`);
    if (status.isCaptured && !before?.isCaptured) this.#view.say("Esc frees the mouse");
    if (status.hasEnded && !before?.hasEnded) {
      this.#view.say("The program has ended; Reset starts it again");
      void this.#menu.show("Game");
    }
  }

  async #attempt(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!this.#menu.isOpen) await this.#menu.show("Open");
      this.#menu.complain(causeOf(error));
    }
  }

  async #withWorker<T>(work: (worker: Connection) => Promise<T>): Promise<T> {
    const worker = await Connection.open(() => undefined);
    return work(worker).finally(() => worker.close());
  }

  #toggleMenu(): void {
    if (this.#menu.isOpen && this.#amiga) this.#menu.hide();
    else void this.#menu.show("Game");
  }

  /** The Amiga stands still behind the menu, and while nobody can see it. */
  #followMenu(): void {
    const isPaused = this.#menu.isOpen || this.#isOpening || document.hidden || !this.isConnected;
    const wasInMenu = this.#view.canvas.inert;
    if (isPaused) this.#input.releaseAll();
    if (isPaused && this.#input.isCaptured) document.exitPointerLock();
    this.#input.amiga = isPaused ? undefined : this.#amiga;
    this.#amiga?.send("setPaused", isPaused);
    this.#view.canvas.inert = this.#menu.isOpen;
    if (wasInMenu && !this.#menu.isOpen) this.#view.canvas.focus({ preventScroll: true });
  }

  /** A tab that is hidden may never be seen again. */
  #followVisibility(): void {
    this.#followMenu();
    if (document.hidden || !this.isConnected) this.#amiga?.send("leave");
  }
}
