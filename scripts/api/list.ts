// The text of docs/api.txt, and how two versions of it differ.
import type { Sections } from "./survey.ts";

const PREAMBLE = `The public API of Surefoot: each subpath's exports, then the command line. api.md says what is promised of it.
\`npm run api -- --update\` writes this file from the published types, which also hold the doc comments.`;

const KEYWORDS = /^(?:(?:abstract|class|const|function|interface|readonly|type) )*/;

export function formatList(sections: Sections): string {
  const blocks = [...sections].map(([heading, lines]) => `# ${heading}\n\n${lines.join("\n")}`);
  return `${[PREAMBLE, ...blocks].join("\n\n")}\n`;
}

/** A changed line is in both. Order does not count. */
export function compareLists(before: string, after: string): { gone: string[]; added: string[] } {
  const [old, now] = [before, after].map(listEntries);
  return { gone: [...old].filter((entry) => !now.has(entry)), added: [...now].filter((entry) => !old.has(entry)) };
}

/** Each line with the names of what it stands under, as `surefoot > World > tick: number`. */
function listEntries(text: string): Set<string> {
  const entries = new Set<string>();
  let owners: string[] = [];
  for (const line of text.split(/\r?\n/)) {
    if (line.startsWith("# ")) owners = [line.slice(2)];
    else if (line !== "" && owners.length > 0) {
      const entry = line.trim();
      owners = owners.slice(0, 1 + line.search(/\S/) / 2);
      entries.add([...owners, entry].join(" > "));
      owners.push(entry.replace(KEYWORDS, "").split(/[^\w$]/)[0]);
    }
  }
  return entries;
}

/** What is wrong with going from one list to the other, and what to run. */
export function judgeList(before: string, after: string, flags: { update?: boolean; remove?: boolean }): string[] {
  const { gone, added } = compareLists(before, after);
  const problems: string[] = [];
  if (gone.length > 0 && !(flags.update && flags.remove)) {
    problems.push(
      ...gone.map((entry) => `Gone or changed: ${entry}`),
      "Games may depend on these, so put them back. If no game can break, as when a parameter is added, run: " +
        "npm run api -- --update --remove",
    );
  }
  if (added.length > 0 && !flags.update) {
    problems.push(
      ...added.map((entry) => `Not listed: ${entry}`),
      "To keep these for good, run: npm run api -- --update",
    );
  }
  return problems;
}

/** Only what a page shows is promised, so a value that none shows should not be exported. */
export function listUnshown(sections: Sections, pages: string): string[] {
  const words = new Set(pages.match(/\w+/g));
  return [...sections.values()]
    .flat()
    .flatMap((line) => line.match(/^(?:class|const|function) (\w+)/)?.[1] ?? [])
    .filter((name) => !words.has(name))
    .map((name) => `No page shows ${name}. Describe it, or stop exporting it.`);
}
