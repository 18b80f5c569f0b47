import { createWorld, restoreWorld, saveWorld, spawnCharacter, stepWorld } from "surefoot";
import { createMotion, findMotion, getMotionPose } from "surefoot/features";
import { createCharacterModel, createMannequin } from "surefoot/three";
import { expect, test } from "vitest";

/** The motion of a file whose clips are `scale` times as long, and which has more clips of these names. */
function loadMotion(scale, ...added) {
  const { scene, animations } = createMannequin();
  const clips = animations.map((clip) => Object.assign(clip.clone(), { duration: clip.duration * scale }));
  const more = added.map((name) => Object.assign(clips[0].clone(), { name }));
  return createCharacterModel({ scene, animations: [...more, ...clips] }).motion;
}

function saveWith(...motions) {
  const world = createWorld({ gravity: 0 });
  for (const motion of motions) spawnCharacter(world, { features: [motion], blocksCharacters: false });
  stepWorld(world);
  return saveWorld(world);
}

function restoreWith(saved, features) {
  const world = createWorld({ gravity: 0, features });
  restoreWorld(world, saved);
  stepWorld(world);
  expect(getMotionPose(world, world.characters[0]).clip.name).toBe("idle");
  return world.characters.map(findMotion);
}

test("a save opens after clips were added to both its models, and each character gets its own", () => {
  const [hero, orc] = [loadMotion(3, "Dance"), loadMotion(4, "Roar")];
  expect(restoreWith(saveWith(loadMotion(3), loadMotion(4)), [orc, hero])).toEqual([hero, orc]);
});

test("a save whose motion has a name of one hash opens, edited or not", () => {
  const [hero, orc] = [loadMotion(3), loadMotion(4)];
  const asReleased = ({ table, name }) => createMotion(table, { name: name.replace(/ .* /, " ") });
  const saved = saveWith(asReleased(hero), asReleased(orc));
  expect(restoreWith(saved, [orc, hero])).toEqual([hero, orc]);
  const edited = loadMotion(3, "Dance");
  expect(restoreWith(saved, [orc, edited])).toEqual([edited, orc]);
});

test("a save whose model is missing takes no other in its place", () => {
  expect(() => restoreWith(saveWith(loadMotion(3)), [loadMotion(4)])).toThrow("needs the feature");
});
