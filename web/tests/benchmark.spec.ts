/** The measurements of tools/bench-web. Each is the median of three, taken in turn with its counterpart. */

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect } from "@playwright/test";
import type { AmigaElement } from "../src/page/element";
import { expectText, test } from "./site";

const WORKLOADS = [
  ["demos/StateArt.adf", "--model a500 --seconds 120"],
  ["demos/DesertDream1.adf", "--model a500 --chip 1M --seconds 120"],
  ["demos/RinkADink.adf", "--model a500 --seconds 120"],
  ["demos/BatmanRises1.adf", "--model a500 --seconds 120"],
  ["games/GothicVania.adf", "--model a1200 --seconds 60"],
] as const;

const median = (values: number[]) => values.sort((a, b) => a - b)[1] ?? NaN;

test("the time to Fourfold @benchmark", async ({ browser, site }) => {
  const times = [];
  while (times.length < 3) {
    const page = await browser.newPage();
    const start = performance.now();
    await page.goto(site.origin);
    await expectText(page, "Your move");
    times.push(performance.now() - start);
    await page.close();
  }
  console.log(`Fourfold shows after ${median(times).toFixed(0)} ms, with nothing cached`);
});

for (const [disk, options] of WORKLOADS) {
  test(`${disk} @benchmark`, async ({ page, site }) => {
    test.setTimeout(600_000);
    const path = basename(disk);
    site.write(path, readFileSync(join(process.env.CORPUS ?? "", disk)));
    await page.goto(site.origin);
    await expectText(page, "Your move");
    await page.keyboard.press("F12");
    const inPage = (line: string) =>
      page
        .locator("lorraine-amiga")
        .evaluate(
          async (amiga: AmigaElement, [path = "", ...words]) =>
            amiga.measure([{ path, blob: await (await fetch(path)).blob() }], [path, ...words]),
          line.split(" "),
        );
    const shares = [];
    while (shares.length < 3) {
      const start = performance.now();
      site.desktop(`${path} ${options} --audio /dev/null`);
      const native = performance.now() - start;
      shares.push(native / (await inPage(`${path} ${options} --audio -`))[1]);
    }
    const [digest] = await inPage(`${path} ${options} --digest`);
    expect(site.desktop(`${path} ${options} --digest`)).toContain(`digest ${digest}\n`);
    console.log(`${path}: ${(100 * median(shares)).toFixed(0)}% of the native speed`);
  });
}
