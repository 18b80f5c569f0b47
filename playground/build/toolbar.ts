// The bar of tools at the top of the page, and their keys.
import { element, region } from "../ui/dom.ts";
import { onKey } from "../ui/keys.ts";
import { PIECES, type PieceKind } from "./pieces.ts";

export type Tool = PieceKind | "Move" | "Remove";

export interface Toolbar {
  /** Null while build mode is off. */
  tool: Tool | null;
  turns: number;
  say(text: string): void;
}

const STYLES = new URL("./toolbar.css", import.meta.url).href;
const TOOLS: readonly Tool[] = [...PIECES, "Move", "Remove"];

function createButton(key: string, label: string, act: () => void): HTMLButtonElement {
  onKey(/\d/.test(key) ? `Digit${key}` : `Key${key}`, act);
  // It never takes the focus, or Space would press it again instead of jumping.
  const properties = { onclick: act, onmousedown: () => false, ariaLabel: label, tabIndex: -1 };
  return element("button", properties, element("kbd", {}, key), label);
}

export function createToolbar(onChoose: () => void): Toolbar {
  const help = element("p", { className: "note" });
  const toolbar: Toolbar = {
    tool: null,
    turns: 0,
    say(text) {
      if (help.textContent !== text) help.textContent = text;
    },
  };
  const toggle = createButton("B", "Build", () => choose(toolbar.tool ? null : TOOLS[0]));
  const buttons = TOOLS.map((tool, i) =>
    createButton(`${i + 1}`, typeof tool === "string" ? tool : tool.name, () => choose(tool)),
  );
  const turn = createButton("V", "Turn", () => {
    toolbar.turns = (toolbar.turns + 1) % 4;
  });
  const tools = element("div", { className: "buttons" }, ...buttons, turn);
  document.head.append(element("link", { rel: "stylesheet", href: STYLES }));
  region("hud").after(element("div", { className: "build card" }, toggle, tools, help));

  function choose(tool: Tool | null): void {
    toolbar.tool = tool;
    toggle.ariaPressed = `${tool !== null}`;
    for (const [i, button] of buttons.entries()) button.ariaPressed = `${TOOLS[i] === tool}`;
    onChoose();
  }

  onKey("Escape", () => choose(null));
  toggle.ariaPressed = "false";
  return toolbar;
}
