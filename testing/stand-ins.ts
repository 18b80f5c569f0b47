// Small files for the samples in the docs to open. To add one, add a line to STAND_INS.
import { Document, NodeIO } from "@gltf-transform/core";
import { box, floor, toMesh } from "./shapes.ts";

type Contents = string | Uint8Array;

/** By file name. A sample that mentions a name finds that file in its working folder. */
export const STAND_INS: Record<string, () => Contents | Promise<Contents>> = {
  "castle.glb": createGlb,
  "castle.obj": createObj,
  "level.glb": createGlb,
};

const COURTYARD = toMesh(floor(), box([8, 0, 8], [12, 6, 12]));

function createGlb(): Promise<Uint8Array> {
  const document = new Document();
  const buffer = document.createBuffer();
  const positions = document.createAccessor("", buffer).setType("VEC3").setArray(COURTYARD.positions.slice());
  const indices = document.createAccessor("", buffer).setArray(COURTYARD.indices.slice());
  const primitive = document.createPrimitive().setAttribute("POSITION", positions).setIndices(indices);
  document
    .createScene()
    .addChild(document.createNode("Courtyard").setMesh(document.createMesh().addPrimitive(primitive)))
    .addChild(document.createNode("Spawn"));
  return new NodeIO().writeBinary(document);
}

function createObj(): string {
  const { positions, indices } = COURTYARD;
  return (
    listTriples("v", [...positions]) +
    listTriples(
      "f",
      Array.from(indices, (index) => index + 1),
    )
  );
}

function listTriples(keyword: string, numbers: number[]): string {
  return Array.from(
    { length: numbers.length / 3 },
    (_, i) => `${keyword} ${numbers.slice(3 * i, 3 * i + 3).join(" ")}\n`,
  ).join("");
}
