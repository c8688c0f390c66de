/** The browser's keys as the Amiga's, by the names that those have in scripts. */

// prettier-ignore
const NAMES: Record<string, string> = {
  Backquote: "`", Minus: "-", Equal: "=", Backslash: "\\", BracketLeft: "[", BracketRight: "]",
  Semicolon: ";", Quote: "'", Comma: ",", Period: ".", Slash: "/", IntlBackslash: "intl2",
  Enter: "return", NumpadEnter: "enter", NumpadDecimal: "kp.", NumpadSubtract: "kp-",
  NumpadDivide: "kp/", NumpadMultiply: "kp*", NumpadAdd: "kpplus", NumLock: "kp(", ScrollLock: "kp)",
  ShiftLeft: "lshift", ShiftRight: "rshift", ControlLeft: "ctrl", ControlRight: "", AltLeft: "lalt",
  AltRight: "ralt", MetaLeft: "lamiga", MetaRight: "ramiga", PageUp: "lamiga", PageDown: "ramiga",
  ContextMenu: "ramiga", Insert: "help", Home: "help",
};

// prettier-ignore
const SWITCHES: Record<string, string> = {
  ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right",
  ControlLeft: "fire", ControlRight: "fire", AltRight: "fire", ShiftRight: "fire2", End: "fire2",
};

const codes: string[] = [];

/** A number for a key's code, the Amiga's key, and the joystick's switch that it closes. */
export function amigaKey(code: string): [number, string, string] {
  if (!codes.includes(code)) codes.push(code);
  const name = NAMES[code] ?? code.replace(/^(Key|Digit|Arrow)/, "").replace("Numpad", "kp");
  return [codes.indexOf(code), name, SWITCHES[code] ?? ""];
}

/** The rows of the keyboard on the screen. A label follows a colon, if it is not the name. */
export const ROWS = [
  "esc:Esc f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 help:Help",
  "1 2 3 4 5 6 7 8 9 0 - =",
  "q w e r t y u i o p backspace:⌫ del:Del",
  "tab:Tab a s d f g h j k l ; return:↵",
  "lshift:⇧ z x c v b n m , . up:↑ /",
  "ctrl:Ctrl lalt:Alt lamiga:A space:Space ramiga:A [ ] ' left:← down:↓ right:→",
].map((row) => row.split(" ").map((key) => key.split(":") as [string, string?]));

export const QUALIFIERS = ["lshift", "ctrl", "lalt", "lamiga", "ramiga"];
