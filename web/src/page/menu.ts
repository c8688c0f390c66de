/** The menu in front of the picture: its list of pages, the page that is open, and a complaint. */

import { button, div, element } from "./dom";

export interface Sheet {
  title: string;
  subtitle?: string;
  content: Node[];
}

export interface Page {
  name: string;
  isAvailable?: () => boolean;
  make: () => Sheet | Promise<Sheet>;
}

export class Menu {
  readonly root = element("div", {
    className: "menu",
    role: "dialog",
    ariaLabel: "Menu",
    hidden: true,
  });
  pages: Page[] = [];
  #page?: Page;
  readonly #list = element("nav");
  readonly #sheet = element("section", { tabIndex: -1 });
  readonly #complaint = element("div", { className: "complaint", role: "alert", hidden: true });

  constructor(private readonly onchange: () => void) {
    const stripes = div("stripes", ...[0, 1, 2, 3].map(() => div("")));
    this.root.append(
      element("header", {}, element("h1", {}, "Lorraine"), stripes, this.#list),
      this.#sheet,
      this.#complaint,
    );
    this.root.onkeydown = (event) => this.#moveFocus(event);
  }

  get isOpen(): boolean {
    return !this.root.hidden;
  }

  /** Opens it at a page of its list, or at another, or where it is. */
  async show(wanted: string | Page | undefined = this.#page): Promise<void> {
    const pages = this.pages.filter((page) => page.isAvailable?.() ?? true);
    const page =
      typeof wanted === "object" ? wanted : (pages.find(({ name }) => name === wanted) ?? pages[0]);
    if (!page) return;
    const [isNew, focus] = [
      page !== this.#page || !this.isOpen,
      this.#controls().indexOf(this.#focused()),
    ];
    [this.#page, this.root.hidden] = [page, false];
    this.onchange();
    const { title, subtitle, content } = await page.make();
    if (page !== this.#page) return;
    const entry = (it: Page) =>
      button(it.name, () => this.show(it), { ariaCurrent: it === page ? "page" : null });
    this.#list.replaceChildren(...pages.map(entry));
    this.#sheet.replaceChildren(
      element("h2", {}, title),
      element("p", { className: "faint" }, subtitle),
      ...content,
    );
    if (isNew) this.#sheet.scrollTop = 0;
    this.#list
      .querySelector("[aria-current]")
      ?.scrollIntoView({ block: "nearest", inline: "nearest" });
    const first = this.#sheet.querySelector<HTMLElement>("button:enabled") ?? this.#sheet;
    if (this.#complaint.hidden)
      ((isNew ? undefined : this.#controls()[focus]) ?? first).focus({ preventScroll: true });
  }

  hide(): void {
    [this.root.hidden, this.#complaint.hidden] = [true, true];
    this.onchange();
  }

  /** Says what did not work, in front of the page. */
  complain(cause: string): void {
    const close = button("OK", () => {
      this.#complaint.hidden = true;
      void this.show();
    });
    this.#complaint.replaceChildren(
      div("box", element("h2", {}, "That did not work"), element("p", {}, cause), close),
    );
    this.#complaint.hidden = false;
    close.focus({ preventScroll: true });
  }

  #focused(): HTMLElement {
    return (this.root.getRootNode() as ShadowRoot).activeElement as HTMLElement;
  }

  #controls(): HTMLElement[] {
    return [
      ...(this.#complaint.hidden ? this.root : this.#complaint).querySelectorAll<HTMLElement>(
        "button:enabled",
      ),
    ];
  }

  /** The cursor keys do what Tab does, except in a text that they scroll. */
  #moveFocus(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    const controls = this.#controls().filter((control) => control.checkVisibility());
    const isReading =
      this.#sheet.querySelector("pre") &&
      this.#sheet.contains(this.#focused()) &&
      /Up|Down/.test(event.key);
    if (!step || isReading) return;
    event.preventDefault();
    controls.at((controls.indexOf(this.#focused()) + step) % controls.length)?.focus();
  }
}
