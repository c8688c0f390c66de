/** What passes between the page and a worker. */

/** One of the user's files. Its path has slashes if it came in a folder. */
export interface GivenFile {
  path: string;
  blob: Blob;
}

export interface Status {
  title: string;
  machine: string;
  /** Whether the Amiga's pointer follows the host's, and whether it stands in for that now. */
  follows: boolean;
  hidesPointer: boolean;
  isCaptured: boolean;
  power: boolean;
  /** Each drive's light. */
  drives: boolean[];
  disks: { name: string; drive: number | null }[];
  hasEnded: boolean;
  crash: string | null;
}

export interface AmigaMenu {
  label: string | null;
  is_enabled: boolean;
  is_checked: boolean;
  items: AmigaMenu[];
}

export interface Manual {
  path: string;
  pages: { title: string; spans: { text: string; link: number | null }[] }[];
}

export interface Slot {
  name: string;
  saved?: { at: number; thumbnail: Blob };
}

export const SLOTS = ["1", "2", "3", "4", "5", "resume"];

/** What a worker says unasked. */
export type News =
  | { kind: "picture"; pixels: Uint8Array<ArrayBuffer>; width: number; pixelAspect: number }
  | { kind: "status"; status: Status }
  | { kind: "saved" }
  | { kind: "warning"; text: string }
  /** The Amiga cannot go on. */
  | { kind: "stopped"; text: string };

export interface Request {
  id: number;
  method: string;
  args: unknown[];
}

export type Reply = { id: number; result: unknown } | { id: number; error: string };

/** The text of whatever was thrown. */
export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}
