// Build mode as the player sees it. It only makes requests, so it is the same alone and online.
import { type CastHit, findMesh, getMeshPose, type Mesh, type World } from "surefoot";
import { findTapRay, onTap, readTap, type Tap } from "surefoot/controls";
import type { Hooks, Session } from "../session.ts";
import { showNotice } from "../ui/notice.ts";
import { findPosition, findTarget } from "./aim.ts";
import { findKindOf, type PieceKind, type Placing } from "./pieces.ts";
import { findObjection, isInReach } from "./rules.ts";
import type { BuildRequest } from "./site.ts";
import { createToolbar } from "./toolbar.ts";
import { createBuildView } from "./view.ts";

export interface BuildMode extends Required<Pick<Hooks, "frame">> {
  /** Call it after pieces have come or gone. */
  refresh(): void;
}

/** What a click would do now. */
interface Plan {
  readonly help: string;
  readonly preview?: { kind: PieceKind; placing: Placing; isAllowed: boolean };
  readonly marked?: Mesh;
  act?(): void;
}

function countTurns(world: World, mesh: Mesh): number {
  const { y, w } = getMeshPose(world, mesh).rotation;
  return Math.round((4 * Math.atan2(y, w)) / Math.PI) & 3;
}

export function startBuildMode(session: Session, send: (request: BuildRequest) => void): BuildMode {
  const { world, stage } = session;
  const canvas = stage.renderer.domElement;
  const view = createBuildView();
  const toolbar = createToolbar(letGo);
  let pointer: Tap | null = null;
  let carried: Mesh | null = null;
  let isStale = true;
  stage.scene.add(view.root);

  function letGo(): void {
    carried = null;
  }

  function planToPut(kind: PieceKind, hit: CastHit): Plan {
    const { turns } = toolbar;
    const placing = { position: findPosition(kind, turns, hit), turns };
    const surroundings = { world, builder: session.hero, start: session.level.spawns[0].position };
    const objection = findObjection(surroundings, kind, placing);
    const preview = { kind, placing, isAllowed: !objection };
    const marked = carried ?? undefined;
    if (objection) return { help: objection, preview, marked };
    const act = (): void => {
      send(carried ? { act: "move", key: carried.key, ...placing } : { act: "place", kind: kind.name, ...placing });
      letGo();
    };
    return { help: "Click to put it there. Drag to look round.", preview, marked, act };
  }

  function planToPick(tool: "Move" | "Remove", hit: CastHit | null): Plan {
    const mesh = hit?.mesh;
    if (!mesh || !findKindOf(mesh)) return { help: "Point at a piece that was built." };
    if (!isInReach(session.hero, getMeshPose(world, mesh).position)) return { help: "That is too far away." };
    if (tool === "Remove") {
      return { help: "Click to remove it.", marked: mesh, act: () => send({ act: "remove", key: mesh.key }) };
    }
    const act = (): void => {
      carried = mesh;
      toolbar.turns = countTurns(world, mesh);
    };
    return { help: "Click to pick it up.", marked: mesh, act };
  }

  function makePlan(): Plan | null {
    const { tool } = toolbar;
    if (!tool || session.review) return null;
    // Another player may have moved or removed it.
    carried &&= findMesh(world, carried.key);
    const ray = pointer && findTapRay(stage.camera, pointer);
    const hit = ray && findTarget(world, ...ray, carried);
    if (typeof tool === "string" && !carried) return planToPick(tool, hit);
    const kind = (carried ? findKindOf(carried) : tool) as PieceKind;
    return hit ? planToPut(kind, hit) : { help: "Point at the ground or a wall.", marked: carried ?? undefined };
  }

  canvas.addEventListener("pointermove", (event) => {
    pointer = readTap(event);
  });
  onTap(canvas, (tap) => {
    pointer = tap;
    const plan = makePlan();
    if (plan?.act) plan.act();
    else if (plan) showNotice(plan.help);
  });

  return {
    refresh() {
      isStale = true;
    },
    frame() {
      if (isStale) view.refresh(world);
      isStale = false;
      const plan = makePlan();
      view.root.visible = !session.review;
      view.preview(plan?.preview ?? null);
      view.mark(plan?.marked ?? null);
      toolbar.say(plan?.help ?? "");
    },
  };
}
