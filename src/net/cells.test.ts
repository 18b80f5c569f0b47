// An onlooker hears of the same changes of cell as the host, for the same causes.
import { addCells, spawnCharacter, teleportCharacter } from "surefoot";
import { expect, test } from "vitest";
import { addFloor, createNetwork, POOR_LINK } from "../../testing/network.ts";
import { at, volume } from "../../testing/rooms.ts";

test.each([
  ["clean", {}],
  ["poor", POOR_LINK],
])("on a %s link, a walk through a gap with no portal is no placement, and a teleport is one", (_, link) => {
  const net = createNetwork((world) => {
    addFloor(world);
    addCells(world, { cells: [{ name: "barn", boxes: [volume([3, 0, -4], [9, 4, 4])] }] });
  });
  const onlooker = net.join({ position: at(0, 0, 20) }, link);
  const walker = spawnCharacter(net.world, { speed: 3.7 });
  net.run(60);
  net.run(8 * 230, (tick) => {
    walker.input.move.x = Math.floor(tick / 230) % 2 ? -1 : 1;
    if (tick % 230 < (tick / 230) * 2) walker.input.move.x = 0;
  });
  walker.input.move.x = 0;
  teleportCharacter(net.world, walker, at(6, 0, 0));
  net.run(60);

  const [heard, happened] = [onlooker.events, net.events].map((events) =>
    events.filter(({ type }) => type === "enterCell").map(({ to, portal, placement }) => [to, portal, placement]),
  );
  expect(happened.length).toBeGreaterThan(8);
  expect(heard).toEqual(happened);
});
