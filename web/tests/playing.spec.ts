import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import type { AmigaElement } from "../src/page/element";
import {
  choose,
  drop,
  expectText,
  PAGE,
  photograph,
  placeOf,
  PROGRAMS,
  test,
  upload,
} from "./site";

const WELCOME = join(PROGRAMS, "welcome/welcome.adz");

/** The red, green and blue at a pixel of a PAL screenshot. */
const colourAt = (page: Page, x: number, y: number) =>
  page
    .locator("canvas")
    .evaluate(
      (canvas: HTMLCanvasElement, [x = 0, y = 0]) =>
        [...(canvas.getContext("2d")?.getImageData(x - 66, y - 28, 1, 1).data ?? [])].slice(0, 3),
      [x, y],
    );
const expectDisc = (page: Page, column: number) =>
  expect.poll(() => colourAt(page, 122 + 64 * column, 476)).toEqual([0xee, 0x33, 0x33]);

test("the page is under 4 MB packed", () => {
  const files = readdirSync(PAGE, { recursive: true, encoding: "utf8" }).map((name) =>
    join(PAGE, name),
  );
  const sizes = files
    .filter((path) => statSync(path).isFile())
    .map((path) => gzipSync(readFileSync(path)).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(4e6);
});

test("Fourfold is offered, and played with the mouse, the keyboard and a gamepad", async ({
  page,
  site,
}) => {
  await page.goto(site.origin);
  await expectText(page, "Your move");
  await page.mouse.click(...(await placeOf(page, 122, 300)));
  await expectDisc(page, 0);
  await expect.poll(() => colourAt(page, 122, 92)).toEqual([0xee, 0x33, 0x33]);
  await expectText(page, "Your move");
  await page.keyboard.press("7");
  await expectDisc(page, 6);
  await photograph(page, "fourfold");
  expect(await page.evaluate(() => document.pointerLockElement)).toBeNull();

  await page.reload();
  await expectText(page, "Your move");
  await page.evaluate(() => {
    navigator.getGamepads = () => [
      { axes: [0, 0], buttons: [{ pressed: true }] } as unknown as Gamepad,
    ];
  });
  await expectDisc(page, 3);
});

test("the menu works by keyboard, and has full screen", async ({ page, site }) => {
  await page.goto(site.origin);
  await expectText(page, "Your move");
  for (const key of ["F12", "ArrowDown"]) await page.keyboard.press(key, { delay: 100 });
  await expect(page.getByRole("button", { name: "Full screen" })).toBeFocused();
  await photograph(page, "menu");
  await page.keyboard.press("Enter");
  await expect
    .poll(() => page.evaluate(() => document.fullscreenElement?.localName))
    .toBe("lorraine-amiga");
  await expect(page.locator("canvas")).toBeFocused();
});

test("a boot disk plays with sound, captures the mouse, and can be changed", async ({
  page,
  site,
}) => {
  // Listens at the end of the page's own chain.
  await page.addInitScript(() => {
    // eslint-disable-next-line @typescript-eslint/unbound-method
    const connect = AudioNode.prototype.connect as (this: AudioNode, to: AudioNode) => AudioNode;
    (GainNode.prototype as { connect: unknown }).connect = function (
      this: AudioNode,
      to: AudioNode,
    ) {
      const ear = new AnalyserNode(this.context);
      const loudness = () => {
        const levels = new Float32Array(ear.fftSize);
        ear.getFloatTimeDomainData(levels);
        return Math.max(...levels) - Math.min(...levels);
      };
      Object.assign(window, { loudness });
      connect.call(this, ear);
      return connect.call(this, to);
    };
  });
  site.write("welcome.adz", readFileSync(WELCOME));
  await page.goto(`${site.origin}/?file=welcome.adz`);
  await expect(page).toHaveTitle("welcome - Lorraine");
  await page.keyboard.press("Shift");
  await expect.poll(() => page.evaluate<number>("window.loudness?.() ?? 0")).toBeGreaterThan(0.05);
  await page.locator("canvas").click();
  await expect(page.getByRole("status")).toHaveText("Esc frees the mouse");
  await photograph(page, "boot-disk");

  await page.keyboard.press("F12");
  await choose(page, "Disks");
  await upload(page, "Another disk…", join(PROGRAMS, "tally/tally.adz"));
  await expect(page.getByRole("dialog")).toBeHidden();
  await choose(page, "Menu", "Disks");
  await expect(page.getByRole("button", { name: "tally.adz", pressed: true })).toBeVisible();
  await choose(page, "welcome.adz", "Menu", "Disks");
  await expect(page.getByRole("button", { name: "welcome.adz", pressed: true })).toBeVisible();
});

test("a run has the desktop's digest", async ({ page, site }) => {
  site.write("welcome.adz", readFileSync(WELCOME));
  site.zip("game.zip");
  await page.goto(site.origin);
  await expectText(page, "Your move");
  for (const line of [
    "welcome.adz --seconds 10",
    "game.zip --seconds 5",
    "game.zip --seconds 2 --model a1200 --cpu 68040",
  ]) {
    const [digest] = await page
      .locator("lorraine-amiga")
      .evaluate(async (amiga: AmigaElement, words) => {
        const path = words[0] ?? "";
        return amiga.measure([{ path, blob: await (await fetch(path)).blob() }], words);
      }, `${line} --digest`.split(" "));
    expect(site.desktop(`${line} --digest`)).toContain(`digest ${digest}\n`);
  }
});

test("one of several programs is chosen, and its manual is read as text", async ({
  page,
  site,
}) => {
  const guide =
    '@database\n@node main "<i>Four</i>"\n<img src=x onerror=alert(1)> @{"Rules" link rules}\n@endnode\n@node rules\nDrop a disc.\n@endnode\n';
  const archive = site.zip("two.zip", ["One", "<b>Two"], {
    "Docs/One.guide": guide,
    "ReadMe.gz": gzipSync("Have fun"),
  });
  await page.goto(site.origin);
  await drop(page, archive);
  await expect(page.getByRole("button", { name: "Drawer/<b>Two" })).toBeVisible();
  await choose(page, "Drawer/One");
  await expect(page).toHaveTitle("two - Lorraine");
  await choose(page, "Menu", "Manual");
  await expect(page.getByRole("heading", { name: "<i>Four</i>" })).toBeVisible();
  await expect(page.locator("pre")).toContainText("<img src=x");
  await photograph(page, "manual");
  await choose(page, "Rules");
  await expect(page.locator("pre")).toHaveText("Drop a disc.");
  await choose(page, "ReadMe.gz");
  await expect(page.locator("pre")).toHaveText("Have fun");

  await page.goto(`${site.origin}/?file=two.zip&program=One`);
  await expectText(page, "Your move");
});

test("one tag embeds a game in another page", async ({ page, site }) => {
  site.zip("game.zip");
  site.write(
    "review/index.html",
    '<!doctype html><title>A review</title><h1>A review</h1><script type="module" src="/lorraine.js"></script><lorraine-amiga file="../game.zip" style="width: 640px"></lorraine-amiga><p>More text',
  );
  await page.goto(`${site.origin}/review/?file=ignored`);
  await expectText(page, "Your move");
  await page.mouse.click(...(await placeOf(page, 186, 300)));
  await expectDisc(page, 1);
  await expect(page).toHaveTitle("A review");
  await photograph(page, "embedded");
});

test.describe("on a phone", () => {
  test.use({
    viewport: { width: 390, height: 780 },
    hasTouch: true,
    isMobile: true,
    deviceScaleFactor: 2,
  });

  test("a touch is a click, and the menus, the keys and the joystick are there", async ({
    page,
    site,
  }) => {
    const tap = (name: string) => page.getByRole("button", { name, exact: true }).last().tap();
    const start = async () => {
      await page.goto(site.origin);
      await expectText(page, "Your move");
    };
    await start();
    await tap("Amiga menus");
    await expect(page.getByRole("button", { name: "Fair", pressed: true })).toBeVisible();
    await photograph(page, "phone-menus");
    await tap("Easy");
    await expectText(page, "Level: Easy");
    await page.touchscreen.tap(...(await placeOf(page, 442, 300)));
    await expectDisc(page, 5);

    await start();
    await tap("Keys");
    await tap("2");
    await expectDisc(page, 1);
    await photograph(page, "phone-keys");

    await start();
    await tap("Stick");
    await page.getByText("Fire", { exact: true }).tap();
    await expectDisc(page, 3);
    await photograph(page, "phone-stick");
  });
});
