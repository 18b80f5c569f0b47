import { region } from "./dom.ts";

const NOTICE_MILLISECONDS = 3000;

let timer: number | undefined;

/** Shows a line at the foot of the page, for a moment or until the next one. */
export function showNotice(text: string, { stay = false } = {}): void {
  const notice = region("notice");
  const hide = (): void => {
    notice.hidden = true;
  };
  Object.assign(notice, { textContent: text, hidden: false, className: "card", onclick: hide });
  window.clearTimeout(timer);
  if (!stay) timer = window.setTimeout(hide, NOTICE_MILLISECONDS);
}

/** Shows an error until it is clicked or replaced. */
export function showError(error: unknown): void {
  showNotice(error instanceof Error ? error.message : String(error), { stay: true });
  region("notice").classList.add("error");
}
