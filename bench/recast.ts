import type { Vec3 } from "surefoot";
import type { Soup } from "../testing/referee.ts";

/** The part of recast-navigation that is used. Its own types do not resolve under Node's rules for modules. */
interface Modules {
  init(): Promise<void>;
  generateSoloNavMesh(positions: ArrayLike<number>, indices: ArrayLike<number>, config: object): { navMesh?: object };
  generateTiledNavMesh: Modules["generateSoloNavMesh"];
  NavMeshQuery: new (
    navMesh: object,
    options: object,
  ) => { computePath(from: Vec3, to: Vec3, options: object): { path: Vec3[] } };
  Crowd: new (
    navMesh: object,
    options: object,
  ) => {
    addAgent(position: Vec3, params: object): { requestMoveTarget(goal: Vec3): void };
    update(seconds: number): void;
  };
}

export interface Recast extends Modules {
  /** Bakes for a body the size of our default one. One mesh is quickest, but a vast level has too many vertices for it. */
  bake(level: Soup, isTiled?: boolean): object;
}

const CONFIG = { cs: 0.175, ch: 0.1, walkableRadius: 2, walkableHeight: 18, walkableClimb: 3 };

export async function loadRecast(): Promise<Recast> {
  const all = { ...(await import("recast-navigation")), ...(await import("recast-navigation/generators")) };
  const modules = all as unknown as Modules;
  await modules.init();
  function bake({ positions, indices }: Soup, isTiled = false): object {
    const { navMesh } = isTiled
      ? modules.generateTiledNavMesh(positions, indices, { ...CONFIG, tileSize: 128 })
      : modules.generateSoloNavMesh(positions, indices, CONFIG);
    if (!navMesh) throw new Error("recast-navigation could not bake the level.");
    return navMesh;
  }
  return { ...modules, bake };
}
