// Writes the frozen snapshot of a yard with someone in the middle of each move, and with crates, a mount and a tween.
// It stands for what users have stored, so it is written only if it is missing.
import { existsSync, writeFileSync } from "node:fs";
import * as s from "surefoot";
import { pull, sit } from "surefoot/features";
import { vec3 } from "surefoot/kit";
import { MOVES, MOVES_AND_MODES, mash } from "../testing/masher.ts";
import { addFittings, addYard, YARD_STARTS } from "../testing/parkour-yard.ts";
import { createRandom } from "../testing/random.ts";

const FILE = new URL("../src/world/samples/yard-2.snapshot", import.meta.url);
/** Ticks after which a bot starts afresh. */
const ROUND = 200;

const world = s.createWorld();
const random = createRandom("yard");
addYard(world);
const hoist = addFittings(world);

/** Mashes a new character's buttons until it is two ticks into a mode, and returns what brings it back to that moment. */
function catchInMode(mode: string): () => void {
  const bot = s.spawnCharacter(world, { features: MOVES_AND_MODES, blocksCharacters: false });
  for (let tick = 0, held = 0; held < 2; tick++) {
    if (tick % ROUND === 0) s.teleportCharacter(world, bot, YARD_STARTS[(tick / ROUND) % YARD_STARTS.length]);
    mash(bot, random, 1 / world.tickRate);
    s.stepWorld(world);
    held = bot.state.mode === mode && bot.state.carrier === 0 ? held + 1 : 0;
  }
  const saved = s.saveCharacter(world, bot);
  return () => s.restoreCharacter(world, bot, saved);
}

const restorers = MOVES.flatMap(({ modes }) => modes).map(catchInMode);
const sitter = s.spawnCharacter(world, { position: vec3(10.3, 0, -9.9), features: [sit] });
const puller = s.spawnCharacter(world, { position: vec3(0, 0, 11), features: [pull] });
const horse = s.spawnCharacter(world, { position: vec3(-11, 0, 11) });
s.attachCharacter(world, s.spawnCharacter(world), horse, { position: vec3(0, 1.8, 0), drives: true });
s.spawnCrate(world, { key: "pulled", position: vec3(1, 0, 11) });
s.tweenMesh(world, hoist, { position: vec3(-11, 5, -11) }, { seconds: 1 });
sitter.input.sit = puller.input.pull = true;
for (let tick = 0; tick < 30; tick++) s.stepWorld(world);
for (const restore of restorers) restore();

if (!existsSync(FILE)) writeFileSync(FILE, s.saveWorld(world));
