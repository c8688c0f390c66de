/** What is seen while the Amiga runs: the picture, the progress of a download, and the status line. */

import type { News, Status } from "../protocol";
import { div, element } from "./dom";

/** How long a message stays, in milliseconds. */
const NOTE = 5000;

export class View {
  readonly canvas = element("canvas", {
    tabIndex: 0,
    role: "application",
    ariaLabel: "The Amiga. F12 opens the menu.",
  });
  readonly #label = div("");
  readonly #bar = element("progress");
  readonly #loading = element(
    "div",
    { className: "loading", hidden: true },
    element("h1", {}, "Lorraine"),
    this.#bar,
    this.#label,
  );
  readonly #warning = element("div", { className: "warning", role: "alert", hidden: true });
  readonly stage = div("stage", this.canvas, this.#warning, this.#loading);
  readonly #lights = div("lights");
  readonly #message = element("div", { className: "message", role: "status" });
  readonly line = div("line", this.#lights, this.#message);
  #timer?: ReturnType<typeof setTimeout>;

  constructor() {
    // Hard edges look uneven unless a pixel of the Amiga's has several of the display's.
    new ResizeObserver(() => {
      const scale = (this.canvas.clientWidth * devicePixelRatio) / this.canvas.width;
      this.canvas.style.imageRendering = scale >= 2 ? "pixelated" : "";
    }).observe(this.canvas);
  }

  draw({ pixels, width, pixelAspect }: News & { kind: "picture" }): void {
    const picture = new ImageData(new Uint8ClampedArray(pixels.buffer), width);
    if (this.canvas.width !== width || this.canvas.height !== picture.height) {
      [this.canvas.width, this.canvas.height] = [width, picture.height];
    }
    this.canvas.style.setProperty("--shape", String((width * pixelAspect) / picture.height));
    this.canvas.getContext("2d", { alpha: false })?.putImageData(picture, 0, 0);
  }

  showLights({ power, drives }: Status): void {
    const light = (name: string, colour: string, isOn: boolean) =>
      div(`light ${colour}${isOn ? " on" : ""}`, name);
    this.#lights.replaceChildren(
      light("Power", "red", power),
      ...drives.map((isOn, at) => light(`df${at}`, "green", isOn)),
    );
  }

  /** Without a text it goes. */
  showProgress(text?: string, bytes = 0, all?: number): void {
    this.#loading.hidden = text === undefined;
    this.#label.textContent = `${text}${bytes > 0 ? `: ${(bytes / 1e6).toFixed(1)} MB` : "…"}`;
    if (all) this.#bar.value = bytes / all;
    else this.#bar.removeAttribute("value");
  }

  say(text: string): void {
    clearTimeout(this.#timer);
    this.#message.textContent = text;
    this.#timer = setTimeout(() => (this.#message.textContent = ""), NOTE);
  }

  /** It stays until it is clicked away, or replaced. Without a text it goes. */
  warn(text?: string): void {
    const close = element("button", { ariaLabel: "Dismiss", onclick: () => this.warn() }, "×");
    this.#warning.replaceChildren(div("", text), close);
    this.#warning.hidden = text === undefined;
  }

  /** Takes a warning away if it has these words. */
  withdraw(words: string): void {
    if (this.#warning.textContent.includes(words)) this.warn();
  }
}
