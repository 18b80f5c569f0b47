import { expect, test } from "vitest";
import { createRandom } from "../../testing/random.ts";
import { along, axisDistance, pointNear, SOUP_SIZE, visitSoups } from "../../testing/soups.ts";
import { UP } from "../base/up.ts";
import { beginCandidates, createCandidates, createTriangleCache } from "./candidates.ts";
import { createContact, findDeepest, TOUCH } from "./closest.ts";

test("the deepest contact agrees with measuring every triangle, whatever the cache holds", () => {
  const random = createRandom("deepest");
  const caches = new Map();
  let contacts = 0;
  let centre = null;
  visitSoups(random, 500, (soup) => {
    const isFresh = !caches.has(soup) || random() < 0.2;
    if (!caches.has(soup)) caches.set(soup, createTriangleCache());
    centre = isFresh ? pointNear(random, soup.middle, SOUP_SIZE) : pointNear(random, centre, 0.1);
    const capsule = { centre, radius: random(0.1, 0.8), span: random() < 0.2 ? 0 : random(0, 1.5) };
    const [contact, uncached] = [caches.get(soup), createTriangleCache()].map((cache) => {
      const out = createContact();
      const candidates = createCandidates(soup.scene);
      beginCandidates(candidates, cache, 1, UP);
      return findDeepest(candidates, out, capsule) ? out : null;
    });
    expect(contact).toEqual(uncached);

    const triangles = soup.triangles.filter(({ mesh }) => mesh.layers === 1);
    const gap = Math.min(...triangles.map(({ corners }) => axisDistance(centre, capsule.span, corners)));
    expect(contact !== null).toBe(gap < capsule.radius - TOUCH);
    if (!contact) return;
    contacts++;
    const { corners } = triangles.find(
      ({ mesh, triangle }) => mesh.id === contact.mesh && triangle === contact.triangle,
    );
    expect(axisDistance(contact.point, 0, corners)).toBeLessThan(1e-6);
    if (gap > 1e-6) expect(contact.depth).toBeCloseTo(capsule.radius - gap, 6);
    const freed = along(centre, contact.normal, contact.depth);
    expect(axisDistance(freed, capsule.span, corners)).toBeGreaterThan(capsule.radius - 1e-6);
  });
  expect(contacts).toBeGreaterThan(400);
});
