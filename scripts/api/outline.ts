// Turns one declaration into lines of the list, and notes which of them lack a doc comment.
import type { ESTree } from "vite";
import { type Declaration, type Module, unwrap } from "./modules.ts";
import { print } from "./print.ts";

export interface Outline {
  /** A member is indented under its owner. */
  lines: string[];
  /** As `World` or `World.tick`. A member's comment covers the fields of an object type written inside it. */
  undocumented: string[];
}

export function outline({ module, name, statements }: Declaration): Outline {
  const result: Outline = { lines: [], undocumented: [] };
  for (const statement of statements) {
    const node = unwrap(statement);
    if (!hasDocComment(module, statement)) result.undocumented.push(name);
    result.lines.push(...listLines(module, node));
    for (const member of findBody(node)?.members ?? []) {
      const isVariant = !("key" in member) && member.type !== "TSIndexSignature";
      if (isVariant || hasDocComment(module, member)) continue;
      result.undocumented.push(`${name}.${print(module, member).match(/[\w$]+(?=\??[:(<])/)?.[0]}`);
    }
  }
  return result;
}

function listLines(module: Module, node: ESTree.Node): string[] {
  const body = findBody(node);
  if (!body) return [print(module, node)];
  const members = body.members.flatMap((member) =>
    body.isUnion ? `| ${print(module, member)}` : listLines(module, member),
  );
  return [print(module, { start: node.start, end: body.start }), ...members.map((line) => `  ${line}`)];
}

/** The parts of a type that get a line each, so that adding one changes no other line. */
function findBody(node: ESTree.Node): { start: number; members: ESTree.Node[]; isUnion?: true } | null {
  if (node.type === "TSInterfaceDeclaration") return { start: node.body.start, members: node.body.body };
  if (node.type === "ClassDeclaration") return { start: node.body.start, members: node.body.body.filter(isPublic) };
  const isAlias = node.type === "TSTypeAliasDeclaration";
  const type = isAlias
    ? node.typeAnnotation
    : node.type === "TSPropertySignature" && node.typeAnnotation?.typeAnnotation;
  if (!type) return null;
  if (isAlias && type.type === "TSUnionType") return { start: type.start, members: type.types, isUnion: true };
  const last = type.type === "TSIntersectionType" ? type.types[type.types.length - 1] : type;
  return last.type === "TSTypeLiteral" ? { start: last.start, members: last.members } : null;
}

function isPublic(member: ESTree.ClassElement): boolean {
  if ("accessibility" in member && member.accessibility === "private") return false;
  return !("key" in member && member.key.type === "PrivateIdentifier");
}

function hasDocComment({ comments, text }: Module, { start }: ESTree.Span): boolean {
  const comment = comments.findLast(({ end }) => end <= start);
  return comment !== undefined && /^\*\s*\S/.test(comment.value) && text.slice(comment.end, start).trim() === "";
}
