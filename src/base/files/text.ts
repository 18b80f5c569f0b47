import { legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding-browser.js";
import { FileError, quote } from "./errors.ts";

/** Files that people hand to any loader by mistake, by how they begin. */
export const MISTAKES: [RegExp, string][] = [
  [/^version https:\/\/git-lfs/, "it is a Git LFS pointer, not the file itself. Run `git lfs pull`."],
  [
    /^\s*<(!doctype html|html|head|body)/i,
    "it is a web page, which many servers send for a missing file. Check the URL.",
  ],
  [
    /^\s*\{\s*"format"\s*:\s*"surefoot-capture"/,
    "it is a capture. Verify it with `surefoot replay`, or drop it on the page of `surefoot play`.",
  ],
  [/^PK\p{Cc}{2}/u, "it is a ZIP archive. Unpack it first."],
  [/^(.\0){8}|^(\0.){8}/s, "it is UTF-16 with no byte order mark. Save it as UTF-8."],
];

/** What decoding leaves of an accented letter in a file that a text editor saved as "ANSI". */
export const UNDECODED = "\ufffd";

/** UTF-8, or UTF-16 with a byte order mark. */
export function toText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, "utf-8");
}

/** Bytes that are enough to hold an XML declaration. */
const DECLARATION_ROOM = 256;
/** UTF-16 is told by its byte order mark. Tools that convert it to UTF-8 often leave the declaration as it was. */
const DECLARED_ENCODING = /^\s*<\?xml\s[^>]*?encoding\s*=\s*["'](?!utf-?16)([^"']+)["']/i;

/** As `toText`, except that XML with no byte order mark is in the encoding that it declares. */
export function toDeclaredText(bytes: Uint8Array): string {
  const label = DECLARED_ENCODING.exec(toText(bytes.subarray(0, DECLARATION_ROOM)))?.[1] ?? "utf-8";
  const encoding = normalizeEncoding(label);
  if (encoding && encoding !== "replacement") return legacyHookDecode(bytes, encoding);
  throw new FileError(`it declares the encoding ${quote(label)}, which cannot be read. Save it as UTF-8.`);
}
