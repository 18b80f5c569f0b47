import { element, region } from "./dom.ts";
import { returnKeysToGame } from "./focus.ts";
import { hideNotice, showError } from "./notice.ts";

export interface SliderOptions {
  label: string;
  min: number;
  max: number;
  step: number;
  unit?: string;
  /** The slider shows what this returns, so a change that `set` refuses springs back. */
  get(): number;
  set(value: number): void;
}

/** Adds a folding section to the panel, and returns the element to fill. */
export function addSection(title: string, { open = false } = {}): HTMLElement {
  returnKeysToGame();
  const body = element("div");
  region("sections").append(element("details", { className: "section", open }, element("summary", {}, title), body));
  return body;
}

/** Returns a function that shows the value afresh, for when something else has changed it. */
export function addSlider(parent: HTMLElement, options: SliderOptions): () => void {
  const { label, min, max, step, unit = "", get, set } = options;
  const input = element("input", { type: "range", ariaLabel: label, min: `${min}`, max: `${max}`, step: `${step}` });
  const output = element("output");
  function refresh(): void {
    input.valueAsNumber = get();
    output.value = `${get()}${unit === "°" ? "" : " "}${unit}`;
  }
  input.oninput = async () => {
    await respond(() => set(input.valueAsNumber));
    refresh();
  };
  refresh();
  addRow(parent, label, output, input);
  return refresh;
}

export function addToggle(
  parent: HTMLElement,
  label: string,
  checked: boolean,
  set: (on: boolean) => void,
): HTMLInputElement {
  const input = element("input", { type: "checkbox", checked, onchange: () => respond(() => set(input.checked)) });
  parent.append(element("label", { className: "row" }, element("span", {}, label), input));
  return input;
}

/** Returns a function that asks the visitor for files. */
export function addChooser(parent: HTMLElement, label: string, open: (files: File[]) => unknown): () => void {
  const input = parent.appendChild(element("input", { type: "file", multiple: true, hidden: true, ariaLabel: label }));
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    input.value = ""; // Or choosing the same file again would not count as a change.
    if (files.length > 0) attempt(() => open(files));
  };
  return () => input.click();
}

/** Adds a row of buttons, each a label and what it does. */
export function addButtons(parent: HTMLElement, actions: [label: string, act: () => unknown][]): void {
  const buttons = actions.map(([label, act]) => element("button", { onclick: () => respond(act) }, label));
  parent.append(element("div", { className: "buttons" }, ...buttons));
}

/** Adds a labelled value. Write to its `value`. */
export function addReadout(parent: HTMLElement, label: string): HTMLOutputElement {
  // Screen readers would otherwise speak every change.
  const output = element("output", { ariaLabel: label, ariaLive: "off" });
  addRow(parent, label, output);
  return output;
}

export function addNote(parent: HTMLElement, text = ""): HTMLElement {
  return parent.appendChild(element("p", { className: "note" }, text));
}

export function addRow(parent: HTMLElement, label: string, ...content: HTMLElement[]): void {
  parent.append(element("div", { className: "row" }, element("span", {}, label), ...content));
}

/** Acts on a control. The notice on show was about something earlier, which this may have undone. */
function respond(act: () => unknown): Promise<void> {
  hideNotice();
  return attempt(act);
}

/** Runs what the user asked for, and tells them if it fails. */
export async function attempt(act: () => unknown): Promise<void> {
  try {
    await act();
  } catch (error) {
    showError(error);
  }
}
