import { findMotion } from "surefoot/features";
import {
  type CharacterModel,
  createCharacterView,
  createMannequin,
  disposeCharacterView,
  updateCharacterView,
} from "surefoot/three";
import { isCharacterFile, readCharacterFiles } from "../character-files.ts";
import { findMainFile } from "../level-files.ts";
import { getLive, type Hooks, respawnHero, type Session } from "../session.ts";
import { toPageAdvice } from "../ui/advice.ts";
import { element } from "../ui/dom.ts";
import { showNotice } from "../ui/notice.ts";
import { addButtons, addNote, addReadout, addSection, attempt } from "../ui/widgets.ts";
import { disposeObject } from "../view/dispose.ts";

const MANNEQUIN_HEIGHT = 1.8;
const HINT = "Or drop a glTF, GLB or VRM on the page.";

/** Draws the hero: the mannequin, or a character file that was dropped or chosen. */
export function heroView(session: Session): Hooks {
  const { stage } = session;
  const mannequin = createMannequin();
  let view = createCharacterView(session.world, session.hero, mannequin);
  let modelHeight = MANNEQUIN_HEIGHT;
  /** Counts requests, so that a slow load cannot replace a later one. */
  let requests = 0;
  stage.scene.add(view.object);

  const section = addSection("Model");
  const name = addReadout(section, "Model");
  const chooser = element("input", { type: "file", multiple: true, hidden: true, ariaLabel: "Character files" });
  addButtons(section, [
    ["Open character…", () => chooser.click()],
    ["Mannequin", () => wear(mannequin, "Mannequin", MANNEQUIN_HEIGHT, [])],
  ]);
  const note = addNote(section, HINT);
  section.append(chooser);
  name.value = "Mannequin";

  function bind(model: CharacterModel<string>): void {
    disposeCharacterView(view);
    view = createCharacterView(session.world, session.hero, model);
    stage.scene.add(view.object);
  }

  function wear(model: CharacterModel<string>, label: string, height: number, warnings: string[]): void {
    requests++;
    const { hero } = session;
    if (view.model !== mannequin) disposeObject(view.model.scene);
    respawnHero(session, [...hero.features.filter((feature) => feature !== findMotion(hero)), model.motion]);
    bind(model);
    modelHeight = height;
    name.value = label;
    note.textContent = warnings.map(toPageAdvice).join("\n") || HINT;
  }

  async function open(files: File[]): Promise<void> {
    const request = ++requests;
    const main = findMainFile(files);
    const { height } = getLive(session).hero.settings;
    showNotice(`Reading ${main.name}…`, { stay: true });
    const { model, warnings } = await readCharacterFiles(main, files, height);
    if (request !== requests) return;
    wear(model, main.name, height, warnings);
    showNotice(`Playing as ${main.name}. ${warnings.join(" ")}`, { stay: warnings.length > 0 });
  }

  chooser.onchange = () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = ""; // Or choosing the same file again would not count as a change.
    if (files.length > 0) attempt(() => open(files));
  };

  return {
    async takeFiles(files) {
      const isMine = files.length > 0 && (await isCharacterFile(findMainFile(files), files));
      if (isMine) await open(files);
      return isMine;
    },
    frame(seconds) {
      if (view.character !== session.hero) bind(view.model);
      updateCharacterView(view, seconds);
      view.object.scale.setScalar(session.hero.settings.height / modelHeight);
      view.object.visible = !session.controls.hidesCharacter;
    },
  };
}
