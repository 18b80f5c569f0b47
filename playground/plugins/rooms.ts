import { getCells, getPortals, setPortalOpen } from "surefoot";
import {
  addCulledObject,
  addCulledScenery,
  createPortalCulling,
  createRoomLighting,
  type PortalCulling,
  removeCulledObjects,
  updatePortalCulling,
  updateRoomLighting,
} from "surefoot/three";
import { AmbientLight, Mesh, type Object3D, Vector3 } from "three";
import type { Hooks, Session } from "../session.ts";
import { element } from "../ui/dom.ts";
import { addNote, addReadout, addSection, addToggle } from "../ui/widgets.ts";
import { disposeObject } from "../view/dispose.ts";
import { createRoomOutlines, updateRoomOutlines } from "../view/room-outlines.ts";

const MAX_DOOR_TOGGLES = 12;

const head = new Vector3();

/** Hides rooms that are out of sight, lights the hero's room, and shows the cells and portals. */
export function rooms(session: Session): Hooks {
  const { world, stage } = session;
  const glow = new AmbientLight(0xffc890, 0.7);
  const lighting = createRoomLighting(world, { indoor: [glow], outdoor: [stage.sun] });
  let culling = createPortalCulling(world);
  let outlines = createRoomOutlines(world);
  let showsOutlines = session.query.has("rooms");
  stage.scene.add(glow);

  const section = addSection("Rooms", { open: showsOutlines });
  const showReadouts = addRoomReadouts(session, section);
  addToggle(section, "Cells and portals in the scene", showsOutlines, (on) => {
    showsOutlines = on;
  });
  addNote(
    section,
    "Your cell is yellow, other drawn ones green and hidden ones grey. A closed portal stops sight only.",
  );
  const doors = section.appendChild(element("div"));

  return {
    sceneChanged() {
      const { world } = session;
      removeCulledObjects(culling);
      culling = createPortalCulling(world);
      if (getCells(world).size > 0) cullLevel(session, culling);
      disposeObject(outlines.root);
      outlines = createRoomOutlines(world);
      stage.scene.add(outlines.root);
      doors.replaceChildren();
      for (const portal of [...getPortals(world).values()].slice(0, MAX_DOOR_TOGGLES)) {
        addToggle(doors, `${portal.name} is open`, portal.open, (on) => setPortalOpen(world, portal, on));
      }
    },
    frame(seconds) {
      const { hero } = session;
      head.copy(hero.state.position).addScaledVector(hero.state.up, hero.state.height - hero.settings.radius);
      updatePortalCulling(culling, stage.camera, hero, head);
      updateRoomLighting(lighting, hero, seconds);
      outlines.root.visible = showsOutlines;
      if (showsOutlines) updateRoomOutlines(outlines, hero.state.cell, culling.visibleCells);
      if (section.checkVisibility()) showReadouts(culling);
    },
  };
}

function cullLevel({ stage, model, level, levelHandle }: Session, culling: PortalCulling): void {
  addCulledObject(culling, stage.sky, [null]);
  // A loaded model holds its platforms too, and they do not stay in one cell.
  if (model && levelHandle.platforms.length > 0) return;
  const drawsLevel = (object: Object3D): boolean =>
    object instanceof Mesh && object.geometry.index?.count === level.indices.length;
  const scenery = model ?? stage.scene.children.find(({ children }) => children.some(drawsLevel));
  if (scenery) addCulledScenery(culling, scenery);
}

function addRoomReadouts(session: Session, section: HTMLElement): (culling: PortalCulling) => void {
  const labels = ["Hero's cell", "Camera's cell", "Drawn", "Triangles drawn"];
  const readouts = labels.map((label) => addReadout(section, label));
  const nameOf = (cell: string | null): string => cell ?? "outdoors";
  return (culling) => {
    const values = [
      nameOf(session.hero.state.cell),
      nameOf(culling.cameraCell),
      [...culling.visibleCells].map(nameOf).join(", "),
      `${session.stage.renderer.info.render.triangles}`,
    ];
    for (const [i, value] of values.entries()) if (readouts[i].value !== value) readouts[i].value = value;
  };
}
