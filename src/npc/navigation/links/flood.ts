// Spreads out on foot from a point, to learn what is within a short walk.
import { copyVec3, distance, readVec3, type Vec3, vec3 } from "../../../base/vector.ts";
import { isBrink, type NavMesh, NONE, nearestOnSegment, type Polygon } from "../mesh.ts";
import { acceptOffer, clearFrontier, type Frontier, takeNext } from "../paths/frontier.ts";

const here = vec3();

/** Starts a search from a point in a polygon. */
export function seedFrontier(frontier: Frontier, mesh: NavMesh, polygon: Polygon, point: Readonly<Vec3>): void {
  const { offer } = frontier;
  clearFrontier(frontier, mesh);
  offer.id = polygon.id;
  offer.entry = NONE;
  offer.cost = 0;
  offer.rank = 0;
  copyVec3(offer.place, point);
  acceptOffer(frontier);
}

/**
 * Lists every polygon within `limit` metres of walking from a point, nearest first, and leaves the metres to each in
 * `mesh.frontier`. If `isWary`, it does not go on to terrain that is a last resort.
 */
export function flood(
  mesh: NavMesh,
  polygon: Polygon,
  point: Readonly<Vec3>,
  limit: number,
  isWary = false,
): Polygon[] {
  const { frontier } = mesh;
  const { offer } = frontier;
  seedFrontier(frontier, mesh, polygon, point);
  const reached: Polygon[] = [];
  for (let id = takeNext(frontier); id !== NONE; id = takeNext(frontier)) {
    reached.push(mesh.polygons[id]);
    readVec3(here, frontier.places, 3 * id);
    for (const portal of mesh.polygons[id].portals) {
      if (portal.link || (isWary && isBrink(portal))) continue;
      offer.id = portal.to.id;
      offer.entry = portal.id;
      offer.cost = frontier.costs[id] + distance(here, nearestOnSegment(offer.place, portal.left, portal.right, here));
      offer.rank = offer.cost;
      if (offer.cost <= limit) acceptOffer(frontier);
    }
  }
  return reached;
}
