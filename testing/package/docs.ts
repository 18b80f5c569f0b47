// What the pages of the installed package tell a reader to follow or to type.
import { posix } from "node:path";

type Files = ReadonlyMap<string, Buffer>;

const FENCED = /^ *(`{3,})[\s\S]*?^ *\1/gm;

/** As GitHub names them. */
function listAnchors(page: string): string[] {
  const headings = page.replace(FENCED, "").matchAll(/^#+ +(.+)/gm);
  return Array.from(headings, ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

function resolves(files: Files, page: string, link: string): boolean {
  const [path, anchor] = decodeURI(link).split("#");
  const target = path ? posix.join(posix.dirname(page), path) : page;
  const file = files.get(target);
  if (!file) return [...files.keys()].some((it) => it.startsWith(posix.join(target, "/")));
  return !anchor || listAnchors(String(file)).includes(anchor);
}

/** The links in the pages that lead to no file, folder or heading among the files. */
export function listBrokenLinks(files: Files): string[] {
  return [...files]
    .filter(([path]) => path.endsWith(".md") && !path.startsWith("dist/"))
    .flatMap(([page, text]) =>
      Array.from(
        String(text)
          .replace(FENCED, "")
          .matchAll(/\]\((?!https?:)([^)\s]+)/g),
        ([, link]) => link,
      )
        .filter((link) => !resolves(files, page, link))
        .map((link) => `${page}: ${link}`),
    );
}

/** The commands that would take a package of our name from a registry, where it is not ours. */
export function listFetchingCommands(files: Files): string[] {
  const command =
    /\b(npx|bunx|dlx|(npm|pnpm|yarn|bun) (i|install|add|exec))( (?!--no )[\w@/.-]+)*? surefoot(?![\w/-])/g;
  return [...files].flatMap(([path, text]) => Array.from(String(text).matchAll(command), ([it]) => `${path}: ${it}`));
}

/** The shell commands under the README's heading "Install". */
export function findInstallCommands(readme: string): string {
  const commands = readme.match(/^## Install\n[\s\S]*?^```sh\n([\s\S]*?)^```/m)?.[1];
  if (!commands) throw new Error('The README has no shell block under "Install".');
  return commands;
}
