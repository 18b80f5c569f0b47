import { element } from "../ui/dom.ts";

/** Long enough for any browser to have started the download. */
const KEEP_MILLISECONDS = 60_000;

export function downloadCapture(lines: Iterable<string>, name = "capture.jsonl"): void {
  const href = URL.createObjectURL(new Blob([...lines], { type: "application/jsonl" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MILLISECONDS);
}
