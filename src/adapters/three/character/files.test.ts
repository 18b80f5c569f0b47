import { configureCharacter, spawnCharacter } from "surefoot";
import { guessMotionTable } from "surefoot/animation";
import { createMotion, playAction } from "surefoot/features";
import { loadClips } from "surefoot/level";
import { createCharacterModel, createCharacterView, updateCharacterView } from "surefoot/three";
import { Box3 } from "three";
import { beforeAll, describe, expect, test } from "vitest";
import { addBox, createPuppet, loadGltf, measureSlide } from "../../../../testing/characters.ts";
import { has, sharedPath } from "../../../../testing/needs.ts";

const FILES = {
  quaternius: "quaternius-ual/AnimationLibrary_Godot_Standard.gltf",
  knight: "kaykit-knight.glb",
  kenney: "kenney-platformer/character.glb",
};
const FEET = {
  quaternius: ["DEF-footL", "DEF-toeL", "DEF-footR", "DEF-toeR"],
  knight: ["footl", "toesl", "footr", "toesr"],
};

describe.skipIf(!has("shared"))("character files", () => {
  const pathOf = (name) => sharedPath("assets/characters", FILES[name]);
  const gltfs = {};
  const models = {};

  beforeAll(async () => {
    for (const name of Object.keys(FILES)) {
      gltfs[name] = await loadGltf(pathOf(name));
      models[name] = createCharacterModel(gltfs[name]);
    }
  });

  test.each([
    ["quaternius", "DEF-footL", "Idle_Loop Walk_Loop Jog_Fwd_Loop Jump_Start Jump_Loop Jump_Land Idle_Loop"],
    ["knight", "footl", "Idle Walking_A Running_A Jump_Start Jump_Idle Jump_Land Idle"],
    ["kenney", "leg-left", "idle walk jump walk idle"],
  ])("%s idles, walks, runs, jumps and lands with no configuration", (name, leg, clips) => {
    const { world, hero, view, run } = createPuppet(models[name]);
    const shown = [];
    const turns = new Set();
    function watch() {
      const { clip } = view.pose;
      if (shown.at(-1) !== clip.name) shown.push(clip.name);
      turns.add(view.object.getObjectByName(leg).quaternion.x);
    }

    run(0.5, watch);
    hero.input.move.z = 0.16;
    run(1, watch);
    hero.input.move.z = 1;
    run(1, watch);
    hero.input.jump = true;
    configureCharacter(world, hero, { jumpSpeed: 20 }); // Long enough in the air to outlast the take-off clip.
    run(0.1, watch);
    hero.input.move.z = 0;
    run(5, watch);

    expect(shown.join(" ")).toBe(clips);
    expect(turns.size).toBeGreaterThan(200);
    expect(models[name].warnings).toEqual([]);
  });

  const gaits = [0.7, 1.4, 3, 5].flatMap((speed) => ["quaternius", "knight"].map((name) => [name, speed]));
  test.each(gaits)("the planted foot of %s slides under a tenth of the way at %f m/s", (name, speed) => {
    for (const model of [models[name], createCharacterModel(gltfs[name], { height: 1.5 })]) {
      const puppet = createPuppet(model);
      puppet.view.feet = false; // Locked feet would hide a wrong pace.
      puppet.hero.input.move.x = speed / 5;
      puppet.run(1);

      const slide = measureSlide(puppet, FEET[name]);
      expect(slide.ofAll).toBeLessThan(0.1);
      // A run has its feet down so seldom that the figure above would forgive a great deal.
      expect(slide.whilePlanted).toBeLessThan(0.1);
    }
  });

  test("a stride whose speed is a fifth out is fitted to the legs, with or without planted feet", () => {
    const table = (guess) => ({
      ...guess,
      clips: guess.clips.map((clip) => ({ ...clip, speed: 1.2 * (clip.speed ?? 0) })),
    });
    const puppet = createPuppet(createCharacterModel(gltfs.quaternius, { table }));
    puppet.hero.input.move.x = 0.25;
    puppet.run(1);

    expect(measureSlide(puppet, FEET.quaternius).ofAll).toBeLessThan(0.1);
    puppet.view.feet = false;
    expect(measureSlide(puppet, FEET.quaternius).ofAll).toBeLessThan(0.1);
  });

  test.each(["quaternius", "knight"])("%s strafes and backs away with its feet planted", (name) => {
    for (const [x, z] of [
      [1, 0],
      [-0.7, 0.7],
      [0, -0.6],
      [-0.15, 0],
    ]) {
      const puppet = createPuppet(models[name]);
      puppet.view.feet = false;
      Object.assign(puppet.hero.input.move, { x, z });
      puppet.hero.input.face.z = 1;
      puppet.run(1);

      const slide = measureSlide(puppet, FEET[name]);
      expect(slide.ofAll, `${x}, ${z}`).toBeLessThan(0.1);
      expect(slide.whilePlanted, `${x}, ${z}`).toBeLessThan(0.1);
    }
  });

  test.each([
    ["4.99 m in the open", 50, 4.99],
    ["up to a wall", 2, 1.65],
  ])("Roll_RM carries the body %s, and the bones stay with it", (_, wall, travel) => {
    const { world, hero, view, run, locate } = createPuppet(models.quaternius);
    addBox(world, [9, 9, 1], [0, 0, wall + 0.5]);
    let strayed = 0;
    let lowestHead = 2;

    expect(playAction(world, hero, "Roll_RM")).toBe("ok");
    run(2.5, () => {
      strayed = Math.max(strayed, locate("root").distanceTo(view.object.position));
      lowestHead = Math.min(lowestHead, locate("DEF-head").y);
    });

    expect(Math.abs(hero.state.position.z - travel)).toBeLessThan(0.015);
    expect(strayed).toBeLessThan(0.03);
    expect(lowestHead).toBeLessThan(0.5);
  });

  test("an action on the move takes the arms and leaves the legs", () => {
    const [plain, acting] = [createPuppet(models.knight), createPuppet(models.knight)];
    for (const { hero, run } of [plain, acting]) {
      hero.input.move.z = 1;
      run(0.5);
    }
    playAction(acting.world, acting.hero, "Cheer");
    for (const { run } of [plain, acting]) run(0.6);

    expect(acting.locate("footl").distanceTo(plain.locate("footl"))).toBeLessThan(1e-6);
    expect(acting.locate("handr").distanceTo(plain.locate("handr"))).toBeGreaterThan(0.2);
  });

  test.each(Object.keys(FILES))("%s is fitted to a height, and its file is left alone", (name) => {
    const model = createCharacterModel(gltfs[name], { height: 1.2 });
    const { min, max } = new Box3().setFromObject(createPuppet(model).view.object, true);

    expect(Math.abs(max.y - 1.2)).toBeLessThan(0.1);
    expect(Math.abs(min.y)).toBeLessThan(0.05);
    expect(gltfs[name].scene.scale.y).toBe(1);
  });

  test("characters from one file move apart, beside those of another", () => {
    const { world, hero, view, run, locate } = createPuppet(models.knight);
    const again = createCharacterModel(gltfs.knight);
    const others = [again, models.quaternius].map((model, i) =>
      createCharacterView(
        world,
        spawnCharacter(world, { position: { x: 3 + i, y: 0, z: 0 }, features: [model.motion] }),
        model,
      ),
    );
    hero.input.move.z = 1;
    run(1, () => others.map((other) => updateCharacterView(other, 1 / 120)));

    const [mine, twin] = [view, others[0]].map(({ object }) => object.getObjectByProperty("isSkinnedMesh", true));
    expect(twin.geometry).toBe(mine.geometry);
    expect(twin.skeleton.bones[0]).not.toBe(mine.skeleton.bones[0]);
    expect([view, ...others].map(({ pose }) => pose.clip.name)).toEqual(["Running_A", "Idle", "Idle_Loop"]);
    expect(locate("hips").z).toBeGreaterThan(4);
  });

  test.each(Object.keys(FILES))("a server with no three.js makes the same table from %s", async (name) => {
    expect(createCharacterModel(gltfs[name], { builtInClips: false }).motion.table).toEqual(
      guessMotionTable(await loadClips(pathOf(name))),
    );
  });

  test("a model takes a server's motion, and is drawn at its scale", async () => {
    const motion = createMotion(guessMotionTable(await loadClips(pathOf("quaternius"), { scale: 0.5 })));
    const model = createCharacterModel(gltfs.quaternius, { motion });
    const { world, hero, view, run, locate } = createPuppet(model);
    playAction(world, hero, "Roll_RM");
    run(0.8);

    expect(model).toMatchObject({ motion, scale: 0.5 });
    expect(locate("root").distanceTo(view.object.position)).toBeLessThan(0.03);
    expect(motion.digest).not.toBe(models.quaternius.motion.digest);
    expect(() => createCharacterModel(gltfs.quaternius, { motion, height: 1.8 })).toThrow("`motion` decides `height`");
    await expect(loadClips(pathOf("kenney"), { height: 1.8 })).rejects.toThrow("Give `scale`");
  });

  test("the guess can be read and overridden, and a wrong name lists the clips", () => {
    expect(models.quaternius.roles.run).toBe("Jog_Fwd_Loop");
    expect(createCharacterModel(gltfs.kenney, { roles: { ready: "static" } }).roles.ready).toBe("static");
    expect(() => createCharacterModel(gltfs.kenney, { roles: { run: "sprint" } })).toThrow(
      /"sprint".*"static", "idle", "walk", "jump"/,
    );
    const table = (guess) => ({ ...guess, actions: { bow: { clip: "Bow" } } });
    expect(() => createCharacterModel(gltfs.kenney, { table })).toThrow(/"Bow".*"static", "idle", "walk", "jump"/);
    expect(() => createCharacterModel(gltfs.kenney, { table: models.knight.motion.table })).toThrow(
      /another model.*"static"/,
    );
  });
});
