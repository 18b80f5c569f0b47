/** Makes an element. Strings among its children stay text, whatever they hold. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** One of the fixed parts of index.html. */
export function region(id: "view" | "hud" | "panel" | "sections" | "notice"): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}
