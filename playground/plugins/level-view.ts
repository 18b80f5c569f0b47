import type { Vec3 } from "surefoot";
import { Group, PointLight, type Sprite } from "three";
import type { Hooks, Session } from "../session.ts";
import { createBackdrop } from "../view/backdrop.ts";
import { disposeObject } from "../view/dispose.ts";
import { createSign, fadeSign } from "../view/signs.ts";
import { createTriangleMesh } from "../view/triangles.ts";

/** Draws the level, with its signs, lamps and backdrop. */
export function levelView(session: Session): Hooks {
  const { scene, camera, quality } = session.stage;
  let shown = new Group();
  let signs: Sprite[] = [];

  return {
    levelChanged() {
      const { level, model, island } = session;
      disposeObject(shown);
      shown = new Group().add(model ?? createTriangleMesh(level, { isClosed: level === island }));
      signs = level.signs?.map(createSign) ?? [];
      for (const sign of signs) shown.add(sign);
      if (quality === "high") for (const lamp of level.lamps ?? []) shown.add(createLamp(lamp));
      if (level === island) shown.add(createBackdrop());
      scene.add(shown);
    },
    frame() {
      for (const sign of signs) fadeSign(sign, camera.position);
    },
  };
}

function createLamp(position: Vec3): PointLight {
  const lamp = new PointLight(0xffdcae, 3.5, 7, 1);
  lamp.position.copy(position);
  return lamp;
}
