import { type Character, getDrawPose, listHits, type World } from "surefoot";
import { ArrowHelper, Group, Mesh, MeshBasicMaterial, RingGeometry, Vector3 } from "three";

/** A ring for what a character stands on, and an arrow for each thing that it hit. */
export interface ContactMarkers {
  readonly root: Group;
  readonly ring: Mesh<RingGeometry, MeshBasicMaterial>;
  readonly arrows: readonly ArrowHelper[];
}

const MAX_ARROWS = 8;
const ARROW = { length: 0.9, color: 0xe8285a, head: 0.22, width: 0.14 };
const RING_COLORS = { ground: 0xffffff, steep: 0xffb400 };
const RING_AXIS = new Vector3(0, 0, 1);

const direction = new Vector3();

export function createContactMarkers(): ContactMarkers {
  // In body radii, and lifted a little off the floor.
  const shape = new RingGeometry(1.3, 1.5, 40).translate(0, 0, 0.08);
  const ring = new Mesh(shape, new MeshBasicMaterial({ toneMapped: false }));
  const arrows = Array.from({ length: MAX_ARROWS }, createArrow);
  return { root: new Group().add(ring, ...arrows), ring, arrows };
}

export function updateContactMarkers({ ring, arrows }: ContactMarkers, world: World, character: Character): void {
  const { support, groundNormal } = character.state;
  ring.visible = support !== "air";
  if (support !== "air") {
    ring.material.color.set(RING_COLORS[support]);
    ring.position.copy(getDrawPose(world, character).position);
    ring.quaternion.setFromUnitVectors(RING_AXIS, direction.copy(groundNormal));
    ring.scale.setScalar(character.settings.radius);
  }

  const hits = listHits(world, character);
  for (const [index, arrow] of arrows.entries()) {
    arrow.visible = index < hits.length;
    if (!arrow.visible) continue;
    arrow.position.copy(hits[index].point);
    arrow.setDirection(direction.copy(hits[index].normal));
  }
}

function createArrow(): ArrowHelper {
  const arrow = new ArrowHelper(undefined, undefined, ARROW.length, ARROW.color, ARROW.head, ARROW.width);
  // A contact's normal points into the body, which would hide it.
  for (const { material } of [arrow.line, arrow.cone]) Object.assign(material, { depthTest: false, transparent: true });
  return arrow;
}
