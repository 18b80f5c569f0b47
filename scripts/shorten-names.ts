// tsx scripts/shorten-names.ts [dist]: gives the solver's private properties short names throughout the compiled code.
// A game's minifier cannot know that they are private, and they are about a twenty-fifth of the core's download.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { ESTree } from "vite";
import { visit } from "./syntax.ts";

/**
 * The most used come first. Every property of such a name is replaced, so none may be public, stored, quoted as a key,
 * or another library's.
 */
const PRIVATE_NAMES = `
  span walls tree cache walkableY hasPlane nearby crusher isStuck jam fences winner circles lean slope away records
  overhead hasStood isPlacement heads walkableOnly isLanding cellsPerMetre isKnown isPlain keepsPath pathEnd
  isGlancing stillTicks isActive riseX riseZ liftBefore clearVersion passedOver readButtons isSlipping slots isClear
  needsFit fromY clearAt isBarred trackTriggers slopeSine carrySeated wasted seenAs trackCell meshId clearHeight stillEnd
  sweepCrushed meshVersion slopeGrade grade allowRetreat gatherMoving ignoresMoving addVelocity passesOneWay findNear
  isRemoved flippedButtons cellHint beforeTick fallLimitVersion longFrames prepareTick fixedFallLimit isRunning
  finishTick
`
  .trim()
  .split(/\s+/);

/** The letters that no record of ours has as a key, then pairs of them. */
const LETTERS = [..."etnroislufpdhmgvkjqABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const SHORT_NAMES = [...LETTERS, ...LETTERS.map((letter) => `e${letter}`)];

function shorten(path: string, text: string): string {
  const replacements = new Map<number, string>();
  const note = (key: ESTree.Node, { computed, shorthand }: { computed: boolean; shorthand?: boolean }): void => {
    if (computed || key.type !== "Identifier" || !PRIVATE_NAMES.includes(key.name)) return;
    const short = SHORT_NAMES[PRIVATE_NAMES.indexOf(key.name)];
    replacements.set(key.start, shorthand ? `${short}: ${key.name}` : short);
  };
  visit(
    { path, text },
    {
      MemberExpression: (node) => note(node.property, node),
      Property: (node) => note(node.key, node),
      PropertyDefinition: (node) => note(node.key, node),
      MethodDefinition: (node) => note(node.key, node),
    },
  );
  return text.replace(/\w+/g, (word, at) => replacements.get(at) ?? word);
}

const listed = readFileSync(new URL("../docs/api.txt", import.meta.url), "utf8").split(/\W+/);
const clash = PRIVATE_NAMES.find((name) => listed.includes(name));
if (clash) throw new Error(`"${clash}" is in the public API, so take it out of PRIVATE_NAMES.`);

const dist = resolve(fileURLToPath(new URL("..", import.meta.url)), process.argv[2] ?? "dist");
for (const name of readdirSync(dist, { recursive: true, encoding: "utf8" })) {
  if (name.startsWith("playground") || !name.endsWith(".js")) continue;
  const file = join(dist, name);
  writeFileSync(file, shorten(file, readFileSync(file, "utf8")));
}
