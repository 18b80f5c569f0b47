// A body grows only where there is room, and waits until there is. Growing regardless would push it out through a roof.

import { addScaled, clamp, copyVec3, distance, vec3 } from "../../base/vector.ts";
import { createContact } from "../../collision/closest.ts";
import { gatherAround, touchAny } from "../../collision/overlap.ts";
import { applySettings, type Character } from "../character.ts";
import { listNeighbours } from "../crowd/grid.ts";
import { measurePair } from "../crowd/pair.ts";
import { enterFrame, findFrame, leaveFrame, toOwnFrame } from "../frame.ts";
import type { CharacterSettings } from "../settings.ts";
import { mergeSettings } from "../settings.ts";
import { loadBody, SKIN, storeBody } from "../solver/body.ts";
import { pushOut } from "../solver/escape.ts";
import type { Solver } from "../solver/solver.ts";
import type { Stage } from "../stage.ts";
import { isOnMover } from "./ground.ts";

const ROUNDING = 1e-9;

const crown = { centre: vec3(), span: 0, radius: 0 };
const contact = createContact();
const unpushed = /* @__PURE__ */ vec3();

/** Whether the top of a head that is `height` over the soles can rise by `rise` metres and meet no mesh. */
function isClearOfMeshes(stage: Stage, character: Character, height: number, rise: number, seconds: number): boolean {
  const { scene } = stage;
  const { position, groundVelocity, support } = character.state;
  // A lift has already made this tick's move, and its rider has not.
  const lag = support === "ground" && isOnMover(stage, character) ? seconds : 0;
  addScaled(crown.centre, position, groundVelocity, lag);
  // The step may be in this body's frame, in another's, or in none.
  const outer = scene.frame;
  scene.frame = findFrame(character);
  if (scene.frame !== outer) toOwnFrame(crown.centre, crown.centre, character);
  crown.radius = character.settings.radius;
  crown.centre.y += height - crown.radius;
  crown.span = rise + SKIN;
  const isClear = !touchAny(contact, crown, gatherAround(scene, crown, character.settings.collidesWith));
  scene.frame = outer;
  return isClear;
}

/** Those who are over a character, and near enough that its head would meet them if it rose by `rise` metres. */
function listAbove(stage: Stage, character: Character, rise: number): Character[] {
  const { presence, settings } = character;
  if (!stage.grid.isActive || !settings.blocksCharacters || settings.pushesSoftly) return [];
  return listNeighbours(stage, character, rise).filter((other) => {
    const { x, y, z } = measurePair(character, other).offset;
    const apart = settings.radius + other.settings.radius;
    const over = y + apart - presence.height;
    const left = Math.max(0, over - rise);
    return !other.settings.pushesSoftly && over > 0 && x * x + left * left + z * z < apart * apart;
  });
}

/** Whether a head can rise by `rise` metres, and lift whoever stands on it. `seconds` is 0 between ticks. */
export function canRise(stage: Stage, character: Character, rise: number, seconds: number): boolean {
  if (!isClearOfMeshes(stage, character, character.state.height, rise, seconds)) return false;
  return listAbove(stage, character, rise).every(
    (other) => other.presence.groundCharacter === character.id && canRise(stage, other, rise, seconds),
  );
}

/** Call after features may have changed the height from `before`. It takes back growth that does not fit yet. */
export function growTaller(stage: Stage, character: Character, before: number, seconds: number): void {
  const { state, settings } = character;
  const asked = state.height === before ? before + state.heightOwed : state.height;
  // The sum may be a rounding away from the setting that it came from.
  const wanted = Math.abs(asked - settings.height) < ROUNDING ? settings.height : asked;
  state.height = Math.min(before, wanted);
  if (wanted > before && canRise(stage, character, wanted - before, seconds)) state.height = wanted;
  state.heightOwed = wanted - state.height;
}

/** Gives the loaded body the radius that it wants, if that fits where it is or a nudge away. */
export function growWider(solver: Solver, character: Character): boolean {
  const { state, settings, features } = character;
  const { body } = solver;
  const { centre, radius, span } = body;
  const gain = state.wantedRadius - settings.radius;
  if (state.height < 2 * state.wantedRadius) return false;
  copyVec3(unpushed, centre);
  // By less than its radius at a time, so that no push can take it through a face.
  const stages = Math.ceil((2 * gain) / radius);
  let fits = true;
  for (let done = 1; fits && done <= stages; done++) {
    body.radius = radius + (gain * done) / stages;
    body.span = Math.max(0, span - (2 * gain * done) / stages);
    centre.y += gain / stages;
    fits = pushOut(solver);
  }
  if (fits && distance(centre, unpushed) <= 3 * gain + SKIN) {
    applySettings(character, mergeSettings("stepWorld", settings, { radius: state.wantedRadius }, features));
    state.wantedRadius = 0;
    return true;
  }
  copyVec3(centre, unpushed);
  body.radius = radius;
  body.span = span;
  return false;
}

/** Changes a character's settings. Of a larger size it gets what fits now, and the rest once there is room. */
export function changeSettings(stage: Stage, character: Character, changes: Partial<CharacterSettings>): void {
  const { state, settings: old, features } = character;
  const { height, hold, wantedRadius } = state;
  const asked = { ...changes, radius: changes.radius ?? (wantedRadius || undefined) };
  const settings = mergeSettings("configureCharacter", old, asked, features);
  const wasUpright = Math.abs(height + state.heightOwed - old.height) < ROUNDING;
  const wanted = wasUpright ? settings.height : clamp(height, 2 * settings.radius, settings.height);
  const collides = hold !== "unplaced" && hold !== "remote";
  state.wantedRadius = collides && settings.radius > old.radius ? settings.radius : 0;
  state.height = collides ? Math.min(height, wanted) : wanted;
  state.heightOwed = wanted - state.height;
  applySettings(
    character,
    state.wantedRadius > 0 ? mergeSettings("configureCharacter", settings, { radius: old.radius }, features) : settings,
  );

  // Only a tick can lift those who stand on it, and a feature's call cannot use the solver.
  if (state.heightOwed + state.wantedRadius === 0 || stage.isInFeature) return;
  if (settings.canBeStoodOn && stage.characters.some((it) => it.state.groundCharacter === character.id)) return;
  growTaller(stage, character, state.height, 0);
  if (state.wantedRadius === 0 || hold === "attached") return;
  enterFrame(stage, character);
  loadBody(stage, character);
  if (growWider(stage.solver, character)) {
    storeBody(stage.solver, character);
    copyVec3(state.position, stage.solver.resolve.position);
  }
  leaveFrame(stage, character);
}
