// tsx scripts/shorten-names.ts [dist]: gives the solver's private properties short names throughout the compiled code.
// A game's minifier cannot know that they are private, and they are about a fortieth of the core's download.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** Each is replaced as a word, so none may be public, stored, in a message, or a name of another library's. */
const PRIVATE_NAMES = `
  addVelocity allowRetreat appendTriangles carrySeated cellHint cellsPerMetre clearAt clearHeight clearVersion
  fallLimitVersion findNear finishTick fixedFallLimit flippedButtons fromY hasPlane hasStood ignoresMoving isActive
  isBarred isGlancing isPlacement isSlipping isStuck keepsPath liftBefore longFrames meshVersion needsFit passedOver
  pathEnd prepareTick readButtons slopeGrade slopeSine stillEnd stillTicks sweepCrushed trackCell trackTriggers
  walkableOnly walkableY
`
  .trim()
  .split(/\s+/);

const dist = resolve(fileURLToPath(new URL("..", import.meta.url)), process.argv[2] ?? "dist");
const pattern = new RegExp(`\\b(${PRIVATE_NAMES.join("|")})\\b`, "g");
const shorten = (name: string): string => `_${PRIVATE_NAMES.indexOf(name).toString(36)}`;

for (const name of readdirSync(dist, { recursive: true, encoding: "utf8" })) {
  if (name.startsWith("playground") || !name.endsWith(".js")) continue;
  const file = join(dist, name);
  writeFileSync(file, readFileSync(file, "utf8").replace(pattern, shorten));
}
