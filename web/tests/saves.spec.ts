import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import {
  choose,
  download,
  drop,
  expectText,
  photograph,
  PROGRAMS,
  Site,
  test,
  upload,
} from "./site";

/** Has Fourfold write a level into its settings. */
async function saveLevel(page: Page, level: string): Promise<void> {
  await choose(page, "Menu", "Amiga menus", level);
  await expectText(page, `Level: ${level}`);
  await page.keyboard.press("PageDown+s", { delay: 100 });
  await expectText(page, "Settings saved");
}

async function open(page: Page, site: Site, level: string): Promise<void> {
  await page.goto(`${site.origin}/?file=game.zip`);
  await expectText(page, `Level: ${level}`);
}

const expectSaved = (page: Page) =>
  expect(page.getByRole("status")).toHaveText("Saved in this browser");

/** Unpacks the page's saves into the desktop's folder. */
async function exportSaves(page: Page, site: Site): Promise<void> {
  await choose(page, "Menu", "Storage");
  await download(page, "Export saves", join(site.folder, "saves.zip"));
  site.run("python3", "-m", "zipfile", "-e", "saves.zip", "home");
}

function expectOnDesktop(site: Site, options: string, steps: string): void {
  site.write("steps", steps);
  site.desktop(`game.zip --script steps ${options}`);
}

test("a dropped archive is played, saved, and found again after a reload and in a new tab", async ({
  page,
  context,
  site,
}) => {
  const archive = site.zip("game.zip");
  const dropIt = async (page: Page, level: string) => {
    await expectText(page, "Level: Fair");
    await drop(page, archive);
    await expect(page).toHaveTitle("game - Lorraine");
    await expectText(page, `Level: ${level}`);
  };
  await page.goto(site.origin);
  await dropIt(page, "Fair");
  await saveLevel(page, "Hard");
  await expectSaved(page);
  await page.reload();
  await dropIt(page, "Hard");
  await page.close();
  await open(await context.newPage(), site, "Hard");
});

test("the bundled game and a floppy keep their saves too", async ({ page, site }) => {
  await page.goto(site.origin);
  await expectText(page, "Your move");
  await saveLevel(page, "Expert");
  await expectSaved(page);
  await page.reload();
  await expectText(page, "Level: Expert");

  await drop(page, site.write("tally.adz", readFileSync(join(PROGRAMS, "tally/tally.adz"))));
  await expectSaved(page);
  await exportSaves(page, site);
  expect(site.desktop("tally.adz --keep-saves --seconds 1")).toContain(
    "starting from the saved copy",
  );
});

test("saves and states move between the page and the desktop", async ({ page, site }) => {
  site.zip("game.zip");
  await open(page, site, "Fair");
  await saveLevel(page, "Easy");
  await choose(page, "Menu", "Save and load", "Save State 2");
  await expect(page.getByRole("button", { name: "Load State 2" })).toBeEnabled();
  await photograph(page, "states");
  await download(page, "Save to a file", join(site.folder, "page.state"));
  await page.keyboard.press("Escape");
  await exportSaves(page, site);
  expectOnDesktop(site, "page.state", 'expect text "Settings saved"');
  const steps =
    'wait text "Level: Easy"\nmenu Settings Level Hard\nkey ramiga+s\nwait text "Settings saved"\nclick text Hint\nwait text Try';
  expectOnDesktop(site, "--keep-saves --save-state desktop.state", steps);

  site.run("python3", "-m", "zipfile", "-c", "back.zip", "home");
  await upload(page, "Import saves…", join(site.folder, "back.zip"));
  await expect(page.getByRole("status")).toContainText("among the backups");
  await expectText(page, "Level: Hard");
  await drop(page, join(site.folder, "desktop.state"));
  await expectText(page, "Try column");
  await open(page, site, "Hard");
  await choose(page, "Menu", "Save and load", "Load State 2");
  await expectText(page, "Level: Easy");
});

test("of two tabs the later save wins whole, and the other is kept", async ({
  page,
  context,
  site,
}) => {
  site.zip("game.zip");
  const other = await context.newPage();
  for (const tab of [page, other]) await open(tab, site, "Fair");
  await saveLevel(other, "Easy");
  await expectSaved(other);
  await page.bringToFront();
  await saveLevel(page, "Hard");
  await expect(page.getByRole("alert")).toContainText("another tab has saved this game");
  await open(page, site, "Hard");
  await exportSaves(page, site);
  const [backup = ""] = readdirSync(join(site.folder, "home/backups"));
  site.run(
    "sh",
    "-c",
    `rm -r home/saves/*; mv home/backups/${backup} home/saves/${backup.replace(/-\d+$/, "")}`,
  );
  expectOnDesktop(site, "--keep-saves", 'wait text "Level: Easy"');
});

test("full storage is named, and loses neither the old save nor the new", async ({
  page,
  context,
  site,
}) => {
  site.zip("game.zip");
  const browser = await context.newCDPSession(page);
  await browser.send("Storage.overrideQuotaForOrigin", { origin: site.origin, quotaSize: 1 });
  await open(page, site, "Fair");
  await saveLevel(page, "Hard");
  await expect(page.getByRole("alert")).toContainText("the browser's storage is full");
  await drop(page, join(PROGRAMS, "welcome/welcome.adz"));
  await expect(page.getByText("so the present game is not saved")).toBeVisible();
  await choose(page, "OK", "Menu");
  await exportSaves(page, site);
  expectOnDesktop(site, "--keep-saves", 'wait text "Level: Hard"');

  await browser.send("Storage.overrideQuotaForOrigin", { origin: site.origin });
  await choose(page, "Menu");
  await expectSaved(page);
  await open(page, site, "Hard");
});

test("a bad file or a failed download is named, and the game is still there", async ({
  page,
  site,
}) => {
  const whole = readFileSync(site.zip("game.zip"));
  await open(page, site, "Fair");
  await saveLevel(page, "Easy");
  for (const [name, content, cause] of [
    ["<img src=x onerror=alert(1)>.adf", "nothing", "<img src=x onerror=alert(1)>.adf: "],
    ["cut.zip", whole.subarray(0, 3000), "cut.zip: "],
    ["bad.state", "nothing", "bad.state: "],
  ] as const) {
    await drop(page, site.write("bad", content), name);
    await expect(page.getByRole("alert")).toContainText(cause);
    await photograph(page, "complaint");
    await choose(page, "OK");
  }
  await choose(page, "Storage");
  for (const [button, cause] of [
    ["Import saves…", "it holds no saves"],
    ["Add a Kickstart…", "game.zip: "],
  ] as const) {
    await upload(page, button, join(site.folder, "game.zip"));
    await expect(page.getByRole("alert")).toContainText(cause);
    await choose(page, "OK");
  }
  await choose(page, "Game", "Continue");
  await expectText(page, "Settings saved");
  await page.goto(`${site.origin}/?file=missing.lha`);
  await expect(page.getByRole("alert")).toContainText(
    "missing.lha could not be downloaded: the server answers 404",
  );
  await open(page, site, "Easy");
});

test("a link reaches another origin only if the site's owner allows that", async ({
  page,
  site,
}) => {
  const other = await new Site(join(site.folder, "other")).start();
  other.zip("game.zip");
  site.redirects.set("/away.zip", `${other.origin}/game.zip`);
  for (const [file, cause] of [
    [`${other.origin}/game.zip`, "does not let files come from there"],
    [`${other.origin.slice("http:".length)}/game.zip`, "does not let files come from there"],
    ["data:,x", "does not let files come from there"],
    ["away.zip", "could not be downloaded"],
  ] as const) {
    await page.goto(`${site.origin}/?file=${encodeURIComponent(file)}`);
    await expect(page.getByRole("alert")).toContainText(cause);
  }
  expect(other.requests).toEqual([]);
  const tag = `<lorraine-amiga whole-page allow-origins="${other.origin}"></lorraine-amiga>`;
  site.write("open.html", `<script type="module" src="lorraine.js"></script>${tag}`);
  await page.goto(`${site.origin}/open.html?file=${other.origin}/game.zip`);
  await expectText(page, "Your move");
  other.stop();
});

test("an extra stays in the browser until it is removed", async ({ page, site }) => {
  const extra = site.zip("Tools.zip", [], { "Libs/tools.library": "library" });
  const remove = page.getByRole("button", { name: /^Remove / });
  await page.goto(site.origin);
  await expectText(page, "Your move");
  await choose(page, "Menu", "Storage");
  await upload(page, "Add an extra…", extra);
  await expect(remove).toContainText("Tools");
  await page.reload();
  await expectText(page, "Your move");
  await choose(page, "Menu", "Storage");
  await remove.click();
  await expect(remove).toHaveCount(0);
});
