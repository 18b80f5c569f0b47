import type { ESTree } from "vite";
import { visit } from "../syntax.ts";
import { listMentions, type Module } from "./modules.ts";

/** New text for a stretch of a module. */
export interface Edit extends ESTree.Span {
  text: string;
}

const LAST_WORD = /^: (?:(?:Readonly|Partial|Pick)<)*\w*([A-Z]\w+)/;

const parameterNames = new WeakMap<Module, Edit[]>();

/** The text on one line, without what users cannot depend on: comments, paths, and how a parameter is taken apart. */
export function print(module: Module, span: ESTree.Span): string {
  const edits = [
    ...module.comments.map(({ start, end }) => ({ start, end, text: "" })),
    ...listMentions(module, span).map(({ name, start, end }) => ({ start, end, text: name })),
    ...listParameterNames(module),
  ];
  return rewrite(module, span, edits)
    .replace(/\s+/g, " ")
    .replaceAll("; }", " }")
    .replace(/^declare |[;: ]+$/g, "");
}

/** A stretch of a module, with the edits that lie inside it. Of two that overlap, the first is made. */
export function rewrite(module: Module, span: ESTree.Span, edits: Edit[]): string {
  let text = "";
  let at = span.start;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    if (edit.start < at || edit.end > span.end) continue;
    text += module.text.slice(at, edit.start) + edit.text;
    at = edit.end;
  }
  return text + module.text.slice(at, span.end);
}

/** Names each destructured parameter after the last word of its type: `{ a, b }: MeshOptions` is `options`. */
export function listParameterNames(module: Module): Edit[] {
  const known = parameterNames.get(module);
  if (known) return known;
  const edits: Edit[] = [];
  function add({ params }: { params: ESTree.ParamPattern[] }): void {
    const taken = params.map((param) => (param.type === "Identifier" ? param.name : ""));
    for (const [index, param] of params.entries()) {
      if ((param.type !== "ObjectPattern" && param.type !== "ArrayPattern") || !param.typeAnnotation) continue;
      const { start, end }: ESTree.Span = param.typeAnnotation;
      const word = module.text.slice(start, end).match(LAST_WORD)?.[1].toLowerCase() ?? "value";
      taken[index] = taken.includes(word) ? word + index : word;
      edits.push({ start: param.start, end: start, text: taken[index] + (param.optional ? "?" : "") });
    }
  }
  visit(module.program, { TSDeclareFunction: add, TSFunctionType: add, TSEmptyBodyFunctionExpression: add });
  parameterNames.set(module, edits);
  return edits;
}
