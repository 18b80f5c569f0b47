import { parseSync, Visitor } from "vite";

/** A source file, with its path from the root of the checkout and "/" between folders. */
export interface Source {
  path: string;
  text: string;
}

type Handlers = ConstructorParameters<typeof Visitor>[0];

/** Parses a file and calls the handler for each node's type, parents first. */
export function visit({ path, text }: Source, handlers: Handlers): void {
  const { program, errors } = parseSync(path, text);
  if (errors.length > 0) throw new SyntaxError(`${path}: ${errors[0].message}`);
  new Visitor(handlers).visit(program);
}

/** A fault as editors link it: `path:line: message`. */
export function describeFault({ path, text }: Source, offset: number, message: string): string {
  return `${path}:${text.slice(0, offset).split("\n").length}: ${message}`;
}
