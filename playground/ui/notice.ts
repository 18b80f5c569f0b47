import { toPageAdvice } from "./advice.ts";
import { region } from "./dom.ts";

const NOTICE_MILLISECONDS = 3000;

let timer: number | undefined;

export function hideNotice(): void {
  region("notice").hidden = true;
}

/** Shows a line at the foot of the page, for a moment or until the next one. */
export function showNotice(text: string, { stay = false } = {}): void {
  const notice = region("notice");
  Object.assign(notice, { textContent: toPageAdvice(text), hidden: false, className: "card", onclick: hideNotice });
  window.clearTimeout(timer);
  if (!stay) timer = window.setTimeout(hideNotice, NOTICE_MILLISECONDS);
}

/** Shows an error until it is clicked or replaced, or a control is used. */
export function showError(error: unknown): void {
  showNotice(error instanceof Error ? error.message : String(error), { stay: true });
  region("notice").classList.add("error");
}
