/** Getting files: from an address, a drop or the browser's chooser; and handing one to the user. */

import type { GivenFile } from "../protocol";
import { element } from "./dom";

/** Room for a CD. All files are held in memory. */
const LARGEST = 800 << 20;
const MOST_FILES = 20000;

/** Is told how many bytes have come, and of how many if that is known. */
export type Progress = (bytes: number, all?: number) => void;

function checkSize(bytes: number, files = 1): void {
  if (bytes > LARGEST || files > MOST_FILES) {
    throw new Error(`the page takes at most ${LARGEST >> 20} MiB, in ${MOST_FILES} files`);
  }
}

export function checked(files: GivenFile[]): GivenFile[] {
  checkSize(
    files.reduce((bytes, { blob }) => bytes + blob.size, 0),
    files.length,
  );
  return files;
}

/** With a list of origins, the address must be at one of those or at the page's own. */
export async function download(
  address: string | URL,
  progress: Progress,
  origins?: string[],
): Promise<GivenFile> {
  const url = new URL(address, document.baseURI);
  const isAllowed = ({ origin, protocol }: URL) =>
    !origins || (/^https?:$/.test(protocol) && [location.origin, ...origins].includes(origin));
  if (!isAllowed(url)) throw new Error(`${url.href}: this site does not let files come from there`);
  const failure = (cause: string) => new Error(`${url.href} could not be downloaded: ${cause}`);
  // Where another site would send the request on to cannot be known beforehand.
  const isOwn = url.origin === location.origin;
  const manner: RequestInit = !origins
    ? {}
    : isOwn
      ? { mode: "same-origin" }
      : { redirect: "error" };
  const response = await fetch(url, manner).catch(() => {
    throw failure("there is no connection, or the server does not allow it");
  });
  if (!response.ok || !response.body) throw failure(`the server answers ${response.status}`);

  const all = Number(response.headers.get("Content-Length")) || undefined;
  const [reader, parts] = [response.body.getReader(), [] as Uint8Array<ArrayBuffer>[]];
  try {
    for (let bytes = 0; ;) {
      checkSize(Math.max(bytes, all ?? 0));
      progress(bytes, all);
      const { done, value } = await reader.read().catch(() => {
        throw failure("the connection broke");
      });
      if (done) break;
      bytes += value.length;
      parts.push(value);
    }
  } finally {
    reader.cancel().catch(() => undefined);
  }
  return { path: nameIn(url), blob: new Blob(parts) };
}

function nameIn(url: URL): string {
  const name = url.pathname.split("/").pop() || "file";
  try {
    return decodeURIComponent(name).replaceAll("/", "_");
  } catch {
    return name;
  }
}

/** What has been dropped, with all that is in any folder. */
export async function dropped(transfer: DataTransfer): Promise<GivenFile[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return listed(transfer.files);
  const files: GivenFile[] = [];
  for (const entry of entries) {
    checkSize(0, entries.length);
    if (entry.isFile) {
      const blob = await new Promise<File>((...ends) =>
        (entry as FileSystemFileEntry).file(...ends),
      );
      files.push({ path: entry.fullPath.slice(1), blob });
      continue;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = () => new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    for (let more = await next(); more.length > 0; more = await next()) entries.push(...more);
  }
  return checked(files);
}

function listed(files: FileList | null): GivenFile[] {
  return checked(
    [...(files ?? [])].map((blob) => ({ path: blob.webkitRelativePath || blob.name, blob })),
  );
}

/** Lets the user choose. If they do not, it never ends. */
export async function pick(
  manner: { multiple?: boolean; webkitdirectory?: boolean } = {},
): Promise<[GivenFile, ...GivenFile[]]> {
  const input = element("input", { type: "file", ...manner });
  await new Promise((resolve) => {
    input.onchange = resolve;
    input.click();
  });
  const [first, ...others] = listed(input.files);
  if (!first) throw new Error("there is no file in that");
  return [first, ...others];
}

export function offer(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
