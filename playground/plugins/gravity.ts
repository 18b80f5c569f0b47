import { type GravityField, listGravityFields } from "surefoot";
import { Group, type Object3D, Vector3 } from "three";
import type { Hooks, Session } from "../session.ts";
import { addReadout, addSection, addToggle } from "../ui/widgets.ts";
import { disposeObject } from "../view/dispose.ts";
import { createFieldOutline, createPullArrows, updatePullArrows } from "../view/fields.ts";

/** Shows the hero's up, the edges of the gravity fields, and which way they pull. */
export function gravity(session: Session): Hooks {
  const { stage, query } = session;
  const arrows = createPullArrows();
  const root = new Group().add(arrows);
  const outlines = new Map<GravityField, Object3D>();
  root.name = "gravity fields";
  root.visible = query.has("gravity");
  stage.scene.add(root);

  const section = addSection("Gravity", { open: root.visible });
  const up = addReadout(section, "Hero's up");
  addToggle(section, "Fields and their pull", root.visible, (visible) => Object.assign(root, { visible }));

  /** A server or a review may bring others at any time, and they may ride platforms. */
  function followFields(fields: GravityField[]): void {
    for (const [field, outline] of outlines) {
      if (fields.includes(field)) continue;
      disposeObject(outline);
      outlines.delete(field);
    }
    for (const field of fields) {
      const outline = outlines.get(field) ?? createFieldOutline(field);
      if (!outline.parent) root.add(outline);
      outlines.set(field, outline);
      outline.position.copy(field.position);
      outline.quaternion.copy(field.rotation);
    }
  }

  return {
    frame() {
      const { world, hero } = session;
      const { x, y, z } = hero.state.up;
      if (section.checkVisibility()) up.value = [x, y, z].map((it) => it.toFixed(2)).join(", ");
      if (!root.visible) return;
      followFields(listGravityFields(world));
      updatePullArrows(arrows, world, new Vector3().copy(hero.state.position), stage.camera.position);
    },
  };
}
