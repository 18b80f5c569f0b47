import { type ESTree, parseSync, Visitor } from "vite";

/** A source file, with its path from the root of the checkout and "/" between folders. */
export interface Source {
  path: string;
  text: string;
}

export type Parsed = Pick<ReturnType<typeof parseSync>, "program" | "comments">;

type Handlers = ConstructorParameters<typeof Visitor>[0];

/** A file's tree, and its comments in order. */
export function parse({ path, text }: Source): Parsed {
  const { program, comments, errors } = parseSync(path, text);
  if (errors.length > 0) throw new SyntaxError(`${path}: ${errors[0].message}`);
  return { program, comments };
}

/** Calls the handler for the type of each node of a file or of a parsed tree, parents first. */
export function visit(source: Source | ESTree.Program, handlers: Handlers): void {
  new Visitor(handlers).visit("path" in source ? parse(source).program : source);
}

/** A fault as editors link it: `path:line: message`. */
export function describeFault({ path, text }: Source, offset: number, message: string): string {
  return `${path}:${text.slice(0, offset).split("\n").length}: ${message}`;
}
