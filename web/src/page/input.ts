/** The keyboard, the mouse, fingers on the picture and gamepads, on their way to the Amiga. */

import type { Status } from "../protocol";
import type { Connection } from "./connection";
import { amigaKey } from "./keys";

/** A finger that moves by no more pixels has tapped. */
const TAP_REACH = 10;
const LEAN = 0.45;
/** By the numbers of a standard gamepad's buttons. */
const PAD_SWITCHES = {
  0: "fire",
  1: "fire2",
  2: "fire",
  3: "up",
  12: "up",
  13: "down",
  14: "left",
  15: "right",
};
const PAD_START = 9;

export class Input {
  /** The Amiga, unless a menu is in front of it. */
  amiga?: Connection;
  /** What the joystick on the screen closes. */
  touchedSwitches: string[] = [];
  #follows = false;
  #wasCaptured = false;
  #buttons = 0;
  /** Where the finger was last, and how far it has come. */
  #finger?: { x: number; y: number; way: number };
  #pads = ["", ""];
  #wasStartDown = false;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly toggleMenu: () => void,
  ) {
    canvas.onkeydown = canvas.onkeyup = (event) => this.#key(event);
    canvas.onpointerdown =
      canvas.onpointermove =
      canvas.onpointerup =
      canvas.onpointercancel =
        (event) => {
          if (event.pointerType === "mouse") this.#mouse(event);
          else if (event.isPrimary) this.#touch(event);
        };
    canvas.onpointerleave = (event) =>
      event.pointerType === "mouse" && this.amiga?.control("leave");
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.onblur = () => this.releaseAll();
    document.addEventListener("pointerlockchange", () =>
      this.amiga?.control("set_captured", this.isCaptured),
    );
  }

  get isCaptured(): boolean {
    return (this.canvas.getRootNode() as ShadowRoot).pointerLockElement === this.canvas;
  }

  follow(status: Status): void {
    this.#follows = status.follows;
    this.canvas.style.cursor = status.hidesPointer ? "none" : "";
    if (this.#wasCaptured && !status.isCaptured && this.isCaptured) document.exitPointerLock();
    this.#wasCaptured = status.isCaptured;
  }

  releaseAll(): void {
    [this.#buttons, this.#pads] = [0, ["", ""]];
    this.amiga?.control("release_all");
  }

  #key(event: KeyboardEvent): void {
    // These two are the page's and the browser's.
    if (event.code === "F11" || event.code === "F12") return;
    event.preventDefault();
    const [id, key, closes] = amigaKey(event.code);
    const writes =
      event.key.length === 1 &&
      (!(event.ctrlKey || event.altKey) || event.getModifierState("AltGraph"));
    if (event.type === "keyup") this.amiga?.control("release", id);
    else if (!event.repeat)
      this.amiga?.control("press", id, key, closes, writes ? event.key : undefined);
    // A Mac reports no release of a key that goes up under Command.
    if (event.type === "keyup" && event.key === "Meta") this.releaseAll();
  }

  #point({ clientX, clientY }: PointerEvent): void {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    this.amiga?.control("point", (clientX - left) / width, (clientY - top) / height);
  }

  #mouse(event: PointerEvent): void {
    const scale = Math.min(1, this.canvas.width / this.canvas.clientWidth);
    if (this.isCaptured)
      this.amiga?.control("roll", scale * event.movementX, scale * event.movementY);
    else this.#point(event);
    if (event.type === "pointerdown" && !this.isCaptured) {
      this.canvas.setPointerCapture(event.pointerId);
      // Without it the mouse still works, as far as the picture's edge.
      if (!this.#follows) Promise.resolve(this.canvas.requestPointerLock()).catch(() => undefined);
    }
    // A second button comes as a move.
    const buttons = event.type === "pointermove" && this.#buttons === 0 ? 0 : event.buttons;
    [1, 4, 2].forEach((bit, number) => {
      if ((buttons ^ this.#buttons) & bit)
        this.amiga?.control("set_button", number, (buttons & bit) !== 0);
    });
    this.#buttons = buttons;
  }

  /** Under Intuition a finger is the pointer with its button down. Elsewhere the picture is a trackpad. */
  #touch(event: PointerEvent): void {
    const { clientX: x, clientY: y } = event;
    const [isDown, isUp] = [event.type === "pointerdown", /up|cancel/.test(event.type)];
    const last = isDown ? { x, y, way: 0 } : this.#finger;
    if (!last) return;
    const way = last.way + Math.hypot(x - last.x, y - last.y);
    this.#finger = isUp ? undefined : { x, y, way };
    if (this.#follows) {
      if (isDown || way > TAP_REACH) this.#point(event);
      if (isDown || isUp) this.amiga?.control("set_button", 0, isDown);
    } else {
      const scale = this.canvas.width / this.canvas.clientWidth;
      this.amiga?.control("roll", scale * (x - last.x), scale * (y - last.y));
      if (event.type === "pointerup" && way <= TAP_REACH)
        this.amiga?.control("set_button", 0, true);
      if (isUp) this.amiga?.control("set_button", 0, false);
    }
  }

  /** Call it for every frame of the display. */
  pollJoysticks(): void {
    const pads = isSecureContext ? navigator.getGamepads().filter((pad) => pad !== null) : [];
    const isStartDown = pads.some((pad) => pad.buttons[PAD_START]?.pressed);
    if (isStartDown && !this.#wasStartDown) this.toggleMenu();
    this.#wasStartDown = isStartDown;
    this.#pads = this.#pads.map((before, player) => {
      const [right = 0, down = 0] = pads[player]?.axes ?? [];
      const leans = Object.entries({ up: -down, down, left: -right, right }).filter(
        ([, by]) => by > LEAN,
      );
      const pressed = Object.entries(PAD_SWITCHES).filter(
        ([at]) => pads[player]?.buttons[Number(at)]?.pressed,
      );
      const touched = player === 0 ? this.touchedSwitches : [];
      const closed = [
        ...leans.map(([name]) => name),
        ...pressed.map(([, name]) => name),
        ...touched,
      ].join("+");
      if (closed !== before) this.amiga?.control("set_pad", player, closed);
      return closed;
    });
  }
}
