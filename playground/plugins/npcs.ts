import { castRay, getDrawPose } from "surefoot";
import { bakeNavigationInWorker, explainNpc, type Navigation } from "surefoot/npc";
import {
  bindCharacter,
  type CharacterView,
  createMannequin,
  disposeCharacterView,
  updateCharacterView,
} from "surefoot/three";
import { CapsuleGeometry, Group, InstancedMesh, Matrix4, MeshLambertMaterial, Raycaster, Vector2 } from "three";
import { createPlanLines, drawNavigation, updatePlanLines } from "../npcs/lines.ts";
import { MAX_EXTRAS, startTown, type Town } from "../npcs/town.ts";
import type { Hooks, Session } from "../session.ts";
import { addNote, addReadout, addSection, addSlider, addToggle, attempt } from "../ui/widgets.ts";
import { disposeObject } from "../view/dispose.ts";

const matrix = new Matrix4();

function createExtras(): InstancedMesh {
  const capsule = new CapsuleGeometry(0.3, 1.2, 3, 8).translate(0, 0.9, 0);
  const extras = new InstancedMesh(capsule, new MeshLambertMaterial({ color: "#c9a27e" }), MAX_EXTRAS);
  return Object.assign(extras, { frustumCulled: false, count: 0 });
}

function moveExtras(extras: InstancedMesh, { crowd, cast }: Town): void {
  const npcs = crowd.npcs.slice(cast.length);
  for (const [i, { character }] of npcs.entries()) {
    const { x, y, z } = getDrawPose(crowd.world, character).position;
    extras.setMatrixAt(i, matrix.makeTranslation(x, y, z));
  }
  extras.count = npcs.length;
  extras.instanceMatrix.needsUpdate = true;
}

function sendToPointer({ stage, world }: Session, town: Town, { clientX, clientY }: MouseEvent): void {
  const pointer = new Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight);
  const caster = new Raycaster();
  caster.setFromCamera(document.pointerLockElement ? new Vector2() : pointer, stage.camera);
  const hit = castRay(world, caster.ray.origin, caster.ray.direction);
  if (hit) town.send(hit.point);
}

/** Bakes navigation for the level in the background, and then runs and draws NPCs on it. */
export function npcs(session: Session): Hooks {
  const { world, stage, query } = session;
  const extras = createExtras();
  const plans = createPlanLines();
  const overlay = new Group().add(plans);
  const root = new Group().add(extras, overlay);
  let live: { town: Town; navigation: Navigation; views: CharacterView[]; mesh: Group } | null = null;
  let baking = new AbortController();
  let isOn = query.has("npcs") || stage.quality === "high";
  let extraCount = 0;
  let clickSends = false;
  overlay.visible = query.has("npcs");
  stage.scene.add(root);

  const section = addSection("NPCs", { open: overlay.visible });
  addToggle(section, "NPCs in the level", isOn, (on) => {
    isOn = on;
    return restart();
  });
  const status = addReadout(section, "Navigation");
  addToggle(section, "Mesh, links, paths and sight", overlay.visible, (on) => {
    overlay.visible = on;
  });
  addToggle(section, "A click sends them there", clickSends, (on) => {
    clickSends = on;
  });
  const setExtras = (count: number): void => {
    extraCount = count;
    live?.town.setExtras(count);
  };
  addSlider(section, { label: "Wanderers", min: 0, max: MAX_EXTRAS, step: 10, get: () => extraCount, set: setExtras });
  const reasons = addNote(section);
  reasons.style.whiteSpace = "pre-line";
  stage.renderer.domElement.addEventListener("click", (event) => {
    if (clickSends && live) sendToPointer(session, live.town, event);
  });

  function stop(): void {
    baking.abort();
    status.value = "off";
    if (!live) return;
    live.views.forEach(disposeCharacterView);
    live.town.stop();
    disposeObject(live.mesh);
    live = null;
  }

  async function restart(): Promise<void> {
    stop();
    if (!isOn) return;
    baking = new AbortController();
    const { signal } = baking;
    const began = performance.now();
    const onProgress = (share: number): void => {
      status.value = `baking, ${Math.round(100 * share)}%`;
    };
    const navigation = await bakeNavigationInWorker(world, { signal, onProgress }).catch((error) => {
      if (!signal.aborted) throw error;
    });
    if (!navigation || signal.aborted) return;
    status.value = `ready after ${((performance.now() - began) / 1000).toFixed(1)} s`;
    const town = startTown(world, navigation, session.level.spawns[0].position);
    const views = town.cast.map(({ npc, color }) => bindCharacter(world, npc.character, createMannequin({ color })));
    live = { town, navigation, views, mesh: drawNavigation(navigation) };
    town.setExtras(extraCount);
    root.add(...views.map(({ object }) => object));
    overlay.add(live.mesh);
  }

  return {
    levelChanged: () => void attempt(restart),
    frame(seconds) {
      root.visible = live !== null && !session.isReviewing;
      if (!live) return;
      const { crowd, cast } = live.town;
      for (const view of live.views) updateCharacterView(view, seconds);
      moveExtras(extras, live.town);
      if (overlay.visible) updatePlanLines(plans, crowd, live.navigation);
      if (section.checkVisibility())
        reasons.textContent = cast.map(({ name, npc }) => `${name}: ${explainNpc(crowd, npc)}`).join("\n");
    },
  };
}
