// tsx scripts/shorten-names.ts [dist]: gives the solver's private properties short names throughout the compiled code.
// A game's minifier cannot know that they are private, and they are about a thirtieth of the core's download.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { visit } from "./syntax.ts";

/** Every identifier of such a name is replaced, so none may be public, stored, quoted as a key, or another library's. */
const PRIVATE_NAMES = `
  addVelocity allowRetreat beforeTick cache carrySeated cellHint cellsPerMetre circles clearAt clearHeight
  clearVersion crusher fallLimitVersion fences findNear finishTick fixedFallLimit flippedButtons fromY gatherMoving
  hasPlane hasStood heads ignoresMoving isActive isBarred isClear isGlancing isKnown isLanding isPlacement isPlain
  isRemoved isRunning isSlipping isStuck keepsPath liftBefore longFrames meshId meshVersion nearby needsFit overhead
  passedOver passesOneWay pathEnd prepareTick readButtons riseX riseZ slopeGrade slopeSine slots stillEnd stillTicks
  sweepCrushed trackCell trackTriggers walkableOnly walkableY walls wasted winner
`
  .trim()
  .split(/\s+/);

function shorten(path: string, text: string): string {
  // In `{ cache }`, two identifiers share one place.
  const places = new Set<number>();
  visit({ path, text }, { Identifier: ({ name, start }) => void (PRIVATE_NAMES.includes(name) && places.add(start)) });
  return text.replace(/\w+/g, (word, at) => (places.has(at) ? `_${PRIVATE_NAMES.indexOf(word).toString(36)}` : word));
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
