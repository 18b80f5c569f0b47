import { describeFault, type Source, visit } from "./syntax.ts";

/** The parts of `Math` that give the same bits in every engine. */
const EXACT = new Set([
  ...["abs", "ceil", "clz32", "floor", "fround", "imul", "max", "min", "round", "sign", "sqrt", "trunc"],
  ...["E", "LN2", "LN10", "LOG2E", "LOG10E", "PI", "SQRT1_2", "SQRT2"],
]);

/** These only write input or draw, so they cannot make two simulations differ. */
const EXEMPT = [
  "src/adapters/",
  "src/audit/",
  "src/character/draw.ts",
  "src/cli/",
  "src/controls/",
  "src/npc/",
  "src/pose/",
];

const REMEDY = "Use arithmetic, Math.sqrt or src/base.";

/** Finds what would let the simulation differ between JavaScript engines. */
export function checkMath(source: Source): string[] {
  if (!source.path.startsWith("src/") || EXEMPT.some((folder) => source.path.startsWith(folder))) return [];
  const faults: string[] = [];
  const judged = new Set<number>();

  function forbid(offset: number, what: string): void {
    faults.push(describeFault(source, offset, `${what} can differ between engines. ${REMEDY}`));
  }

  visit(source, {
    MemberExpression({ object, property, computed, start }): void {
      if (object.type !== "Identifier" || object.name !== "Math" || computed || property.type !== "Identifier") return;
      judged.add(object.start);
      if (!EXACT.has(property.name)) forbid(start, `Math.${property.name}`);
    },
    VariableDeclarator({ id, init }): void {
      if (init?.type !== "Identifier" || init.name !== "Math" || id.type !== "ObjectPattern") return;
      const isExact = id.properties.every(
        (entry) =>
          entry.type === "Property" && !entry.computed && entry.key.type === "Identifier" && EXACT.has(entry.key.name),
      );
      if (isExact) judged.add(init.start);
    },
    // An alias or a computed name would hide which members are used.
    Identifier({ name, start }): void {
      if (name === "Math" && !judged.has(start)) forbid(start, "This use of Math");
    },
    BinaryExpression({ operator, start }): void {
      if (operator === "**") forbid(start, operator);
    },
    AssignmentExpression({ operator, start }): void {
      if (operator === "**=") forbid(start, operator);
    },
  });
  return faults;
}
