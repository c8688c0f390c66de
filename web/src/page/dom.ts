/** Making elements. A string among the children is always text, and never markup. */

type Child = Node | string | false | undefined;
type Properties<T> = Partial<Omit<T, "innerHTML" | "outerHTML" | "style">>;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Properties<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children) if (child) made.append(child);
  return made;
}

export function div(className: string, ...children: Child[]): HTMLDivElement {
  return element("div", { className }, ...children);
}

export function button(
  label: string,
  onclick: () => unknown,
  properties: Properties<HTMLButtonElement> = {},
) {
  return element("button", { type: "button", onclick, ...properties }, label);
}
