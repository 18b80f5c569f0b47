import { type Cell, getCells, getPortals, type Portal, type World } from "surefoot";
import { BoxGeometry, BufferGeometry, DoubleSide, Group, Mesh, MeshBasicMaterial, Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

type Outline = Mesh<BufferGeometry, MeshBasicMaterial>;

export interface RoomOutlines {
  readonly root: Group;
  readonly cells: Map<Cell, Outline>;
  readonly portals: Map<Portal, Outline>;
}

const COLORS = { own: 0xffd23f, drawn: 0x35d07f, hidden: 0x7b8494, open: 0x3fa9ff, closed: 0xff4f4f };
/** Metres. WebGL draws lines one pixel wide, so edges are thin bars. */
const BAR = 0.03;

/** The bounds of each cell and the pane of each portal, seen through walls. */
export function createRoomOutlines(world: World): RoomOutlines {
  const cells = new Map([...getCells(world).values()].map((cell) => [cell, paint(frameOf(cell), 0.9)]));
  const portals = new Map([...getPortals(world).values()].map((portal) => [portal, paint(paneOf(portal), 0.25)]));
  const root = new Group();
  for (const outline of [...cells.values(), ...portals.values()]) root.add(outline);
  return { root, cells, portals };
}

export function updateRoomOutlines(
  outlines: RoomOutlines,
  own: string | null,
  drawn: ReadonlySet<string | null>,
): void {
  for (const [{ name }, { material }] of outlines.cells) {
    material.color.set(name === own ? COLORS.own : drawn.has(name) ? COLORS.drawn : COLORS.hidden);
  }
  for (const [{ open }, { material }] of outlines.portals) material.color.set(open ? COLORS.open : COLORS.closed);
}

function paint(geometry: BufferGeometry, opacity: number): Outline {
  const look = { opacity, transparent: true, depthTest: false, fog: false, toneMapped: false, side: DoubleSide };
  return new Mesh(geometry, new MeshBasicMaterial(look));
}

function frameOf({ bounds }: Cell): BufferGeometry {
  const min = new Vector3().copy(bounds.min);
  const size = new Vector3().copy(bounds.max).sub(min);
  const bars = [0, 1, 2].flatMap((axis) =>
    [0, 1, 2, 3].map((corner) => {
      const length = new Vector3().setScalar(BAR).setComponent(axis, size.getComponent(axis));
      const share = new Vector3().setScalar(0.5);
      share.setComponent((axis + 1) % 3, corner & 1).setComponent((axis + 2) % 3, corner >> 1);
      return new BoxGeometry(...length.toArray()).translate(...share.multiply(size).add(min).toArray());
    }),
  );
  return mergeGeometries(bars);
}

function paneOf({ corners }: Portal): BufferGeometry {
  const fan = corners.slice(2).flatMap((_, i) => [0, i + 1, i + 2]);
  return new BufferGeometry().setFromPoints(corners.map((corner) => new Vector3().copy(corner))).setIndex(fan);
}
