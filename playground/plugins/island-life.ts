import {
  type CharacterView,
  createCharacterView,
  createMannequin,
  disposeCharacterView,
  updateCharacterView,
} from "surefoot/three";
import { Group } from "three";
import { type IslandLife, startIslandLife } from "../level/life.ts";
import { PALETTE } from "../level/palette.ts";
import type { Hooks, Session } from "../session.ts";

const SUITS = [PALETTE.shutter, PALETTE.jump, PALETTE.obstacle];
const MANNEQUIN_HEIGHT = 1.8;

/** Runs the island's life while it is the level, and draws its bystanders. */
export function islandLife(session: Session): Hooks {
  const { world, stage } = session;
  const models = SUITS.map((color) => createMannequin({ color }));
  let life: IslandLife | null = null;
  let views: CharacterView[] = [];
  const root = new Group();
  root.name = "island life";
  stage.scene.add(root);

  return {
    levelChanged() {
      for (const view of views) disposeCharacterView(view);
      life?.stop();
      life = session.level === session.island ? startIslandLife(world, session.levelHandle) : null;
      views =
        life?.bystanders.map((character, i) => createCharacterView(world, character, models[i % models.length])) ?? [];
      for (const { object, character } of views) {
        object.scale.setScalar(character.settings.height / MANNEQUIN_HEIGHT);
        root.add(object);
      }
    },
    frame(seconds) {
      root.visible = !session.review;
      for (const view of views) updateCharacterView(view, seconds);
    },
  };
}
