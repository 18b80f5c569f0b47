import {
  bindCharacter,
  type CharacterView,
  createMannequin,
  disposeCharacterView,
  updateCharacterView,
} from "surefoot/three";
import { type IslandLife, startIslandLife } from "../level/life.ts";
import { PALETTE } from "../level/palette.ts";
import { createDoor } from "../level/shed.ts";
import type { Hooks, Session } from "../session.ts";
import { followMesh } from "../view/movers.ts";
import { createTriangleMesh } from "../view/triangles.ts";

const SUITS = [PALETTE.shutter, PALETTE.jump, PALETTE.obstacle];
const MANNEQUIN_HEIGHT = 1.8;

/** Runs and draws the island's door, seats and bystanders. */
export function islandLife(session: Session): Hooks {
  const { world, stage } = session;
  const door = createTriangleMesh(createDoor());
  const models = SUITS.map((color) => createMannequin({ color }));
  let life: IslandLife | null = null;
  let views: CharacterView[] = [];
  stage.scene.add(door);

  return {
    levelChanged() {
      for (const view of views) disposeCharacterView(view);
      life?.stop();
      life = session.level === session.island ? startIslandLife(world, session.levelHandle) : null;
      door.visible = life !== null;
      views = life?.bystanders.map((character, i) => bindCharacter(world, character, models[i % models.length])) ?? [];
      for (const { object, character } of views) {
        object.scale.setScalar(character.settings.height / MANNEQUIN_HEIGHT);
        stage.scene.add(object);
      }
    },
    frame(seconds) {
      if (life) followMesh(door, world, life.door);
      for (const view of views) updateCharacterView(view, seconds);
    },
  };
}
