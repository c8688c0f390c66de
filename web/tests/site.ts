/** A loopback server with the built page and a folder of files, and the desktop program beside it. */

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, dirname, extname, join } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";
import type { AmigaElement } from "../src/page/element";

export const PAGE = process.env.PAGE ?? "";
export const PROGRAMS = join(import.meta.dirname, "../../test-programs");
const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript" };

export class Site {
  readonly requests: string[] = [];
  /** Where some paths are sent on to. */
  readonly redirects = new Map<string, string>();
  readonly #server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url ?? "", this.origin).pathname).replace(
      /\/$/,
      "/index.html",
    );
    const file = [this.folder, PAGE].map((root) => join(root, path)).find(existsSync);
    const location = this.redirects.get(path);
    this.requests.push(path);
    const headers = {
      "Content-Type": TYPES[extname(path)] ?? "",
      "Access-Control-Allow-Origin": "*",
    };
    if (location) response.writeHead(302, { location }).end();
    else response.writeHead(file ? 200 : 404, headers).end(file && readFileSync(file));
  });

  constructor(readonly folder: string) {}

  get origin(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  async start(): Promise<this> {
    mkdirSync(this.folder, { recursive: true });
    await new Promise<void>((resolve) => this.#server.listen(0, "127.0.0.1", resolve));
    return this;
  }

  stop(): void {
    this.#server.close().closeAllConnections();
  }

  write(name: string, content: string | Buffer): string {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), content);
    return join(this.folder, name);
  }

  /** Runs a command in its folder, and gives all that that prints. */
  run(command: string, ...words: string[]): string {
    const env = { ...process.env, LORRAINE_HOME: join(this.folder, "home") };
    const { status, stdout, stderr } = spawnSync(command, words, {
      cwd: this.folder,
      env,
      encoding: "utf8",
    });
    expect(status, stderr).toBe(0);
    return stdout + stderr;
  }

  desktop(line: string): string {
    return this.run(process.env.LORRAINE ?? "", "--headless", ...line.split(" "));
  }

  /** Makes an archive with Fourfold under each of some names, and with further files. */
  zip(name: string, programs = ["Fourfold"], files: Record<string, string | Buffer> = {}): string {
    for (const program of programs) {
      for (const ending of ["", ".info"]) {
        files[program + ending] = readFileSync(
          join(PROGRAMS, `fourfold/Fourfold/Fourfold.68000${ending}`),
        );
      }
    }
    for (const [path, content] of Object.entries(files)) this.write(`Drawer/${path}`, content);
    this.run("python3", "-m", "zipfile", "-c", name, "Drawer");
    return join(this.folder, name);
  }
}

export const test = base.extend<{ site: Site }>({
  site: async ({ context }, use, info) => {
    const site = await new Site(info.outputPath("site")).start();
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("request", (request) => {
      if (!/^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url())) faults.push(request.url());
    });
    await use(site);
    site.stop();
    expect(faults).toEqual([]);
  },
});

export async function expectText(page: Page, text: string): Promise<void> {
  const read = () => page.locator("lorraine-amiga").evaluate((it: AmigaElement) => it.text?.());
  await expect.poll(read, { intervals: [50] }).toContain(text);
}

export async function drop(page: Page, path: string, name = basename(path)): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ({ name, base64 }) => {
      const transfer = new DataTransfer();
      transfer.items.add(
        new File([Uint8Array.from(atob(base64), (sign) => sign.charCodeAt(0))], name),
      );
      return transfer;
    },
    { name, base64: readFileSync(path).toString("base64") },
  );
  await page.locator("lorraine-amiga").dispatchEvent("drop", { dataTransfer });
}

export async function choose(page: Page, ...buttons: string[]): Promise<void> {
  for (const name of buttons) await page.getByRole("button", { name, exact: true }).last().click();
}

/** Clicks a button that asks for a file, and gives it one. */
export async function upload(page: Page, button: string, path: string): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), choose(page, button)]);
  await chooser.setFiles(path);
}

export async function download(page: Page, button: string, path: string): Promise<void> {
  const [file] = await Promise.all([page.waitForEvent("download"), choose(page, button)]);
  await file.saveAs(path);
}

/** Where a pixel of a PAL screenshot is on the page. */
export async function placeOf(page: Page, x: number, y: number): Promise<[number, number]> {
  const box = await page.locator("canvas").boundingBox();
  if (!box) throw new Error("there is no picture");
  return [box.x + ((x - 66) * box.width) / 656, box.y + ((y - 28) * box.height) / 528];
}

export async function photograph(page: Page, name: string): Promise<void> {
  await page.screenshot({ path: join(test.info().project.outputDir, `${name}.png`) });
}
