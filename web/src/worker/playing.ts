/** A game in real time: its frames, and its pictures and sound on their way out. */

import type { Game } from "../../built/lorraine_web";
import type { News, Status } from "../protocol";

export type Tell = (news: News, transfer?: Transferable[]) => void;

/** In milliseconds: lost time that is made up, and how long a turn may keep the page's calls waiting. */
const LONGEST_CATCH_UP = 100;
const LONGEST_TURN = 12;

export class Playing {
  speaker?: MessagePort;
  #timer?: ReturnType<typeof setTimeout>;
  #due = 0;
  /** Whether the page has drawn the last picture. A slow one misses some. */
  #isDrawn = true;
  #status = "";

  /** `afterTurn` is told whether the Amiga has saved. */
  constructor(
    readonly game: Game,
    private readonly tell: Tell,
    private readonly afterTurn: (hasSaved: boolean) => void,
    private readonly fail: (error: unknown) => void,
  ) {}

  setPaused(isPaused: boolean): void {
    clearTimeout(this.#timer);
    this.#due = performance.now();
    if (!isPaused) this.#turn();
  }

  drawn(): void {
    this.#isDrawn = true;
  }

  #turn(): void {
    try {
      const start = performance.now();
      this.#due = Math.max(this.#due, start - LONGEST_CATCH_UP);
      do this.#runFrame();
      while (this.#due <= performance.now() && performance.now() < start + LONGEST_TURN);
      this.show();
      this.afterTurn(this.game.has_saved());
      this.#timer = setTimeout(() => this.#turn(), this.#due - performance.now());
    } catch (error) {
      this.fail(error);
    }
  }

  #runFrame(): void {
    const length = this.game.advance();
    const sound = this.game.sound();
    if (this.game.is_loading()) {
      this.#due = performance.now();
    } else {
      this.#due += length;
      this.speaker?.postMessage(sound, [sound.buffer]);
    }
  }

  /** Sends the picture and the status, if they have changed. */
  show(): void {
    const pixels = this.#isDrawn && (this.game.picture() as Uint8Array<ArrayBuffer> | undefined);
    if (pixels) {
      this.#isDrawn = false;
      const [width, pixelAspect] = [this.game.width(), this.game.pixel_aspect()];
      this.tell({ kind: "picture", pixels, width, pixelAspect }, [pixels.buffer]);
    }
    const status = this.game.status();
    if (status !== this.#status)
      this.tell({ kind: "status", status: JSON.parse(status) as Status });
    this.#status = status;
  }
}
