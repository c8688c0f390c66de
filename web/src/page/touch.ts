/** A keyboard and a joystick on the screen, for a phone. */

import { button, div, element } from "./dom";
import type { Input } from "./input";
import { QUALIFIERS, ROWS } from "./keys";

/** How far from its middle the stick has to be pushed, as a share of its width. */
const LEAN = 0.14;

/** A qualifier stays down for the next key. */
export function screenKeyboard(input: Input): HTMLElement {
  const held = new Map<string, HTMLElement>();
  const key = ([name, label = name.toUpperCase()]: [string, string?]) => {
    const cap = button(label, () => {
      if (!QUALIFIERS.includes(name)) {
        input.amiga?.control("strike", [...held.keys(), name]);
        held.forEach((cap) => (cap.ariaPressed = "false"));
        return held.clear();
      }
      cap.ariaPressed = String(!held.delete(name) && held.set(name, cap).has(name));
    });
    return Object.assign(cap, { ariaLabel: name, className: name === "space" ? "wide" : "" });
  };
  return Object.assign(div("keys", ...ROWS.map((row) => div("row", ...row.map(key)))), {
    hidden: true,
  });
}

export function screenJoystick(input: Input): HTMLElement {
  const closed = new Map<HTMLElement, string[]>();
  /** Has an element tell where on it a finger is, from -0.5 to 0.5 each way, and when that has gone. */
  const sensing = (part: HTMLElement, feel: (place?: [number, number]) => string[] | undefined) => {
    const sense = (event: PointerEvent) => {
      const { left, top, width, height } = part.getBoundingClientRect();
      const isOver = /up|cancel/.test(event.type);
      if (event.type === "pointerdown") part.setPointerCapture(event.pointerId);
      else if (!closed.has(part)) return;
      const place: [number, number] = [
        (event.clientX - left) / width - 0.5,
        (event.clientY - top) / height - 0.5,
      ];
      closed.set(part, feel(isOver ? undefined : place) ?? []);
      if (isOver) closed.delete(part);
      part.classList.toggle("down", !isOver);
      input.touchedSwitches = [...closed.values()].flat();
      input.pollJoysticks();
    };
    part.onpointerdown = part.onpointermove = part.onpointerup = part.onpointercancel = sense;
    part.oncontextmenu = (event) => event.preventDefault();
    return part;
  };
  const knob = div("knob");
  const stick = sensing(
    element("div", { className: "stick", ariaLabel: "Joystick" }, knob),
    (place) => {
      const [right, down] = place ?? [0, 0];
      knob.style.translate = [right, down]
        .map((by) => `${Math.max(-60, Math.min(60, 200 * by))}%`)
        .join(" ");
      const leans = Object.entries({ up: -down, down, left: -right, right });
      return leans.filter(([, by]) => by > LEAN).map(([name]) => name);
    },
  );
  const fire = (name: string, label: string) =>
    sensing(div(name === "fire" ? "fire large" : "fire", label), (place) => place && [name]);
  let isRightDown = false;
  const rightButton = sensing(div("fire small", "Right click"), (place) => {
    if (isRightDown !== Boolean(place))
      input.amiga?.control("set_button", 2, (isRightDown = !isRightDown));
    return [];
  });
  const buttons = div("fires", rightButton, fire("fire2", "2"), fire("fire", "Fire"));
  return Object.assign(div("joystick", stick, buttons), { hidden: true });
}
