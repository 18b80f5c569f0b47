import { addSign, addSpawn, addTitle, type Builder, beginPart, box, createPiece } from "./builder.ts";
import { PALETTE } from "./palette.ts";
import { addBox, addColumn, addPrismAlongY } from "./shapes.ts";

const BELT = { material: "rubber", conveyor: { x: 0, y: 0, z: -3 } };
const SHELF_HEIGHTS = [1, 2, 3];

/** Ice, a conveyor that leads to a bounce pad, and shelves to jump up through. */
export function addSurfaces(builder: Builder): void {
  addSpawn(builder, "Surfaces", [-19, 0.02, 4]);
  addTitle(builder, "Surfaces", [-19, 4.8, -8]);

  beginPart(builder, "ice", PALETTE.ice, { material: "ice", friction: 0.05 });
  addBox(builder, box([-25, -18.8], [0, 0.05], [-4.5, 2]));
  addSign(builder, "Ice", [-22, 1, -2]);

  beginPart(builder, "conveyor", PALETTE.steel, BELT);
  addBox(builder, box([-17.8, -15.8], [0, 0.15], [-6, 2]));
  beginPart(builder, "conveyor arrows", PALETTE.jump, BELT);
  for (let z = 1.2; z > -5; z -= 1.5) {
    addPrismAlongY(
      builder,
      [0.15, 0.156],
      [
        [-17.3, z],
        [-16.3, z],
        [-16.8, z - 0.6],
      ],
    );
  }
  addSign(builder, "Conveyor", [-16.8, 1, -2]);

  beginPart(builder, "bounce pad", PALETTE.spring, { material: "rubber", bounce: 13 });
  addColumn(builder, { at: [-16.8, 0, -7.3], height: 0.15, radius: 1.2, topRadius: 1, sides: 20 });
  addSign(builder, "Bounce pad", [-16.8, 1.8, -7.3]);

  addShelves(builder);
}

function addShelves(builder: Builder): void {
  const shelves = createPiece();
  beginPart(shelves, "shelves", PALETTE.planks, { material: "wood" });
  for (const y of SHELF_HEIGHTS) addBox(shelves, box([-23, -20], [y - 0.06, y], [-11, -8.5]));
  builder.meshes.push({ ...shelves, name: "one-way floors", oneWay: true });

  beginPart(builder, "shelf posts", PALETTE.timber, { material: "wood" });
  for (const x of [-23, -20]) {
    for (const z of [-11, -8.5]) addColumn(builder, { at: [x, 0, z], height: 3.1, radius: 0.1 });
  }
  addSign(builder, "One-way floors", [-21.5, 3.7, -9]);
}
