import { findMotion } from "surefoot/features";
import {
  type CharacterModel,
  type CharacterView,
  createCharacterView,
  createMannequin,
  disposeCharacterView,
  updateCharacterView,
} from "surefoot/three";
import { createBoneDots, updateBoneDots } from "../avatar/bone-dots.ts";
import { addBoneMap } from "../avatar/bone-map.ts";
import { addClips, addFiles, createOutfitModel, type Outfit, PLAIN_OUTFIT } from "../avatar/outfit.ts";
import { isCharacterFile } from "../avatar/recognise.ts";
import { findMainFile } from "../level-files.ts";
import { type Hooks, respawnHero, type Session } from "../session.ts";
import { toPageAdvice } from "../ui/advice.ts";
import { onKey } from "../ui/keys.ts";
import { showNotice } from "../ui/notice.ts";
import { addButtons, addChooser, addNote, addReadout, addSection, addToggle } from "../ui/widgets.ts";
import { disposeObject } from "../view/dispose.ts";
import { drawGear } from "../view/gear.ts";

/** Every model is fitted to this, and drawn at the hero's height. */
const MODEL_HEIGHT = 1.8;
const HINT = "Or drop an avatar or clips on the page: glTF, GLB, VRM, VRMA, FBX or BVH.";

/** Draws the hero: the mannequin, or an avatar and clips that were dropped or chosen. */
export function heroView(session: Session): Hooks {
  const mannequin = createMannequin();
  const settings: Pick<CharacterView, "feet" | "lean" | "lookAt"> = { feet: true, lean: true, lookAt: null };
  const dots = createBoneDots();
  let outfit = PLAIN_OUTFIT;
  let view = createCharacterView(session.world, session.hero, mannequin);
  /** Files are worn in the order that they were given, so clips that follow a slow avatar go on that avatar. */
  let loading: Promise<unknown> = Promise.resolve();
  /** Counts returns to the mannequin, which cancel whatever is still loading. */
  let resets = 0;
  session.stage.scene.add(view.object, dots);

  const section = addSection("Model");
  const [name, lent] = ["Model", "Clips from"].map((label) => addReadout(section, label));
  addButtons(section, [
    ["Open character…", addChooser(section, "Character files", (files) => inTurn(() => open(files, addFiles)))],
    ["Open clips…", addChooser(section, "Clip files", (files) => inTurn(() => open(files, addClips)))],
    ["Mannequin", reset],
  ]);
  const note = addNote(section);
  const feet = addToggle(section, "Fit the feet to the ground (T)", true, (on) =>
    Object.assign(settings, { feet: on }),
  );
  addToggle(section, "Lean into turns", true, (lean) => Object.assign(settings, { lean }));
  addToggle(section, "Look where the camera does", false, (on) =>
    Object.assign(settings, { lookAt: on ? "aim" : null }),
  );
  onKey("KeyT", () => feet.click());

  const boneSection = addSection("Bones");
  addToggle(boneSection, "Mark them: left is blue", false, (visible) => Object.assign(dots, { visible }));
  const showBones = addBoneMap(boneSection, (bones) => wear({ ...outfit, bones }));
  describe([]);

  function describe(warnings: readonly string[]): void {
    name.value = outfit.body?.name ?? "Mannequin";
    lent.value = outfit.lenders.map((file) => file.name).join(", ") || "no other file";
    note.textContent = warnings.map(toPageAdvice).join("\n") || HINT;
    showBones(view.model, outfit.bones);
  }

  function bind(model: CharacterModel<string>): void {
    disposeCharacterView(view);
    view = createCharacterView(session.world, session.hero, model);
    session.stage.scene.add(view.object);
  }

  /** Returns why the hero may not look right. */
  function wear(next: Outfit, fileWarnings: string[] = []): string[] {
    const { hero } = session;
    const model = createOutfitModel(next, mannequin, MODEL_HEIGHT);
    if (outfit.body && outfit.body !== next.body) disposeObject(outfit.body.source.scene);
    outfit = next;
    respawnHero(session, [...hero.features.filter((feature) => feature !== findMotion(hero)), model.motion]);
    bind(model);
    const warnings = [...model.warnings, ...fileWarnings];
    describe(warnings);
    return warnings;
  }

  function reset(): void {
    resets++;
    wear(PLAIN_OUTFIT);
  }

  function inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = loading.then(task);
    // Its caller reports a failure, which must not hold up the next.
    loading = result.catch(() => {});
    return result;
  }

  async function open(files: File[], add: typeof addFiles): Promise<void> {
    const request = resets;
    showNotice(`Reading ${findMainFile(files).name}…`, { stay: true });
    const { loadRigFiles } = await import("../avatar/files.ts");
    const fileWarnings: string[] = [];
    const loaded = await loadRigFiles(files, fileWarnings);
    if (request !== resets) return;
    const warnings = wear(add(outfit, loaded), fileWarnings);
    const clips = outfit.lenders.length > 0 ? `, with clips from ${lent.value}` : "";
    showNotice(`Playing as ${name.value}${clips}. ${warnings.join(" ")}`, { stay: warnings.length > 0 });
  }

  return {
    takeFiles: (files) =>
      inTurn(async () => {
        const isMine = files.length > 0 && (await isCharacterFile(findMainFile(files), files));
        if (isMine) await open(files, addFiles);
        return isMine;
      }),
    frame(seconds) {
      if (view.character !== session.hero) bind(view.model);
      updateCharacterView(Object.assign(view, settings), seconds);
      view.object.scale.setScalar(session.hero.settings.height / MODEL_HEIGHT);
      drawGear(view);
      view.object.visible = !session.controls.hidesCharacter;
      updateBoneDots(dots, view);
    },
  };
}
