/** What is on each page of the menu. */

import type { AmigaMenu, GivenFile, Manual, Slot, Status } from "../protocol";
import type { Connection } from "./connection";
import { button, div, element } from "./dom";
import { offer, pick } from "./files";
import type { Menu, Page, Sheet } from "./menu";
import type { Speaker } from "./speaker";

/** What the pages work on. */
export interface Context {
  menu: Menu;
  speaker: Speaker;
  readonly amiga?: Connection;
  readonly status?: Status;
  /** Does something, and complains if it fails. */
  attempt: (work: () => unknown) => Promise<void>;
  /** Does something with a worker that has no game. */
  withWorker: <T>(work: (worker: Connection) => Promise<T>) => Promise<T>;
  open: (files: GivenFile[], program?: string) => Promise<void>;
  openFourfold: () => Promise<void>;
  restart: () => Promise<void>;
  toggleFullScreen: () => Promise<void>;
  say: (text: string) => void;
}

const KEYS = [
  ["F12", "This menu"],
  ["Cursor keys", "Also the joystick"],
  ["Ctrl, right Alt", "Fire"],
  ["Right Shift, End", "The second fire button"],
  ["Page Up, Page Down", "The left and the right Amiga key"],
  ["Insert, Home", "Help"],
  ["Right mouse button", "The Amiga's menus; after a short click they stay open"],
  ["A gamepad", "The joystick; its Start button is this menu"],
  ["A finger", "A click. Where the pointer does not follow it, the picture is a trackpad."],
];

const fileName = (path: string) => path.split("/").pop() ?? path;
const list = (...children: (Node | false)[]) => div("list", ...children);
const heading = (text: string) => element("h3", {}, text);

/** The page on which one of several programs is chosen. */
export function chooser(context: Context, files: GivenFile[], choices: string[]): Page {
  const choice = (program: string) =>
    button(program, () => context.attempt(() => context.open(files, program)));
  const subtitle = `${files[0]?.path ?? ""} holds several.`;
  return {
    name: "Programs",
    make: () => ({ title: "Which program?", subtitle, content: [list(...choices.map(choice))] }),
  };
}

export function allPages(context: Context): Page[] {
  const { menu, speaker, say } = context;
  /** A button after whose work the page is made anew, or the game goes on. */
  const action = (
    label: string,
    after: "stays" | "closes",
    work: () => unknown,
    disabled = false,
  ) => {
    const click = async () => {
      await work();
      if (after === "closes") menu.hide();
      else if (menu.isOpen) await menu.show();
    };
    return button(label, () => context.attempt(click), { disabled });
  };
  const opener = (label: string, work: () => Promise<void>) =>
    button(label, () => context.attempt(work));
  const withGame = (
    name: string,
    make: (amiga: Connection, status: Status) => Sheet | Promise<Sheet>,
  ): Page => ({
    name,
    isAvailable: () => Boolean(context.amiga && context.status),
    make: () => (context.amiga && context.status ? make(context.amiga, context.status) : open()),
  });

  const game = (amiga: Connection, { title, machine }: Status): Sheet => ({
    title,
    subtitle: machine,
    content: [
      list(
        action("Continue", "closes", () => undefined),
        document.fullscreenEnabled && action("Full screen", "closes", context.toggleFullScreen),
        action(
          speaker.isOn ? "Sound: on" : "Sound: off",
          "stays",
          () => (speaker.isOn = !speaker.isOn),
        ),
        action("Reset", "closes", () => amiga.control("reset")),
      ),
    ],
  });

  const states = async (amiga: Connection, { title }: Status): Promise<Sheet> => {
    const card = ({ name, saved }: Slot) => {
      const label = name === "resume" ? "Where you left off" : `State ${name}`;
      const picture = saved
        ? element("img", { src: URL.createObjectURL(saved.thumbnail), alt: "" })
        : div("empty");
      if (picture instanceof HTMLImageElement)
        picture.onload = () => URL.revokeObjectURL(picture.src);
      const time =
        saved && new Date(saved.at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      const save = action("Save", "stays", () => amiga.call("saveState", name), name === "resume");
      const load = action("Load", "closes", () => amiga.call("loadState", name), !saved);
      [save.ariaLabel, load.ariaLabel] = [`Save ${label}`, `Load ${label}`];
      return div(
        "card",
        div("face", picture, div("", label), div("faint", time ?? "Empty")),
        save,
        load,
      );
    };
    const exportState = async () => offer(await amiga.call("exportState"), `${title}.state`);
    const importState = async () => amiga.call("loadState", (await pick())[0]);
    return {
      title: "Save and load",
      subtitle: "A state is the whole Amiga at one moment. As a file it also opens on the desktop.",
      content: [
        div("cards", ...(await amiga.call("slots")).map(card)),
        div(
          "row",
          action("Save to a file", "stays", exportState),
          action("Load from a file…", "closes", importState),
        ),
      ],
    };
  };

  const disks = (amiga: Connection, status: Status): Sheet => {
    const drive = (_: boolean, number: number) => {
      const put = (disk?: number) => () => amiga.call("control", "put_disk", number, disk);
      const disk = ({ name, drive }: Status["disks"][number], at: number) =>
        Object.assign(action(fileName(name), "closes", put(at)), {
          ariaPressed: String(drive === number),
        });
      const insert = async () => amiga.call("insert", number, (await pick())[0]);
      const isEmpty = !status.disks.some(({ drive }) => drive === number);
      const others = div(
        "row",
        action("Another disk…", "closes", insert),
        action("Eject", "stays", put(), isEmpty),
      );
      return [heading(`df${number}`), list(...status.disks.map(disk)), others];
    };
    return {
      title: "Disks",
      subtitle: "A disk keeps what the Amiga writes to it.",
      content: status.drives.flatMap(drive),
    };
  };

  const open = (): Sheet => ({
    title: "Open",
    subtitle:
      "A disk, an archive, a drawer or a program. You can also drop it here. Nothing is uploaded.",
    content: [
      list(
        opener("Choose files…", async () => context.open(await pick({ multiple: true }))),
        opener("Choose a folder…", async () => context.open(await pick({ webkitdirectory: true }))),
        opener("Play Fourfold", context.openFourfold),
      ),
    ],
  });

  const reader = (manuals: Manual[], manual: Manual, trail: number[]): Sheet => {
    const turnTo = (other: Manual, pages: number[]) => () =>
      menu.show({ name: "Manual", make: () => reader(manuals, other, pages) });
    const page = manual.pages[trail.at(-1) ?? 0];
    const text = element("pre");
    for (const span of page?.spans ?? []) {
      text.append(
        span.link === null ? span.text : button(span.text, turnTo(manual, [...trail, span.link])),
      );
    }
    const others = manuals
      .filter((other) => other !== manual)
      .map((it) => button(fileName(it.path), turnTo(it, [])));
    const back = trail.length > 0 && button("Back", turnTo(manual, trail.slice(0, -1)));
    return {
      title: page?.title || fileName(manual.path),
      subtitle: manual.path,
      content: [div("row", back, ...others), text],
    };
  };
  const manual = async (amiga: Connection): Promise<Sheet> => {
    const manuals = await amiga.call("manuals");
    return manuals[0]
      ? reader(manuals, manuals[0], [])
      : { title: "Manual", subtitle: "None came with this title.", content: [] };
  };

  const amigaMenus = async (amiga: Connection): Promise<Sheet> => {
    const entries =
      (above: string[], isEnabled: boolean) =>
      (item: AmigaMenu): Node[] => {
        if (!item.label) return [];
        const [names, canBePicked] = [[...above, item.label], isEnabled && item.is_enabled];
        const items = item.items.flatMap(entries(names, canBePicked));
        if (items.length > 0)
          return [
            div(
              "group",
              heading(item.label),
              above.length > 0 ? div("row", ...items) : list(...items),
            ),
          ];
        const choose = () => amiga.call("control", "pick_from_menu", names);
        return [
          Object.assign(action(item.label, "closes", choose, !canBePicked), {
            ariaPressed: item.is_checked ? "true" : null,
          }),
        ];
      };
    const groups = (await amiga.call("menus")).flatMap(entries([], true));
    return {
      title: "Amiga menus",
      subtitle: groups.length > 0 ? "Those of the active window." : "There are none now.",
      content: [div("cards", ...groups)],
    };
  };

  const storage = async (): Promise<Sheet> => {
    const exportSaves = async () =>
      offer(
        await (context.amiga?.call("exportSaves") ??
          context.withWorker((it) => it.call("exportSaves"))),
        "Lorraine saves.zip",
      );
    const importSaves = async () => {
      const [file] = await pick();
      await context.amiga?.call("leave");
      const [all, replaced] = await context.withWorker((worker) =>
        worker.call("importSaves", file),
      );
      await context.restart();
      say(
        `${all} imported` +
          (replaced > 0 ? `; the ${replaced} that they replace are among the backups` : ""),
      );
    };
    const add = (kind: "roms" | "extras") => async () => {
      const files = await pick({ multiple: kind === "roms" });
      say(
        `${await context.withWorker((worker) => worker.call("add", kind, files))} is there from the next game on`,
      );
    };
    const additions = await context
      .withWorker((worker) => worker.call("additions"))
      .catch(() => []);
    const remover = (path: string) =>
      action(`Remove ${fileName(path)}`, "stays", () =>
        context.withWorker((it) => it.call("remove", path)),
      );
    return {
      title: "Storage",
      subtitle:
        "Saves and states stay in this browser. The archive unpacks into Lorraine's folder on the desktop.",
      content: [
        div(
          "row",
          action("Export saves", "stays", exportSaves),
          opener("Import saves…", importSaves),
        ),
        heading("Kickstarts and extras"),
        element(
          "p",
          { className: "faint" },
          "A boot disk runs on your own Kickstart. An extra is an archive such as MUI or WHDLoad.",
        ),
        div(
          "row",
          action("Add a Kickstart…", "stays", add("roms")),
          action("Add an extra…", "stays", add("extras")),
        ),
        list(...additions.map(remover)),
      ],
    };
  };

  const keys = (): Sheet => {
    const row = ([key, role]: string[]) =>
      element("tr", {}, element("th", {}, key), element("td", {}, role));
    return { title: "Keys", content: [element("table", {}, ...KEYS.map(row))] };
  };

  return [
    withGame("Game", game),
    withGame("Save and load", states),
    withGame("Disks", disks),
    withGame("Manual", manual),
    withGame("Amiga menus", amigaMenus),
    { name: "Open", make: open },
    { name: "Storage", make: storage },
    { name: "Keys", make: keys },
  ];
}
