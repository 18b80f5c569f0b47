import { guessMotionTable } from "surefoot/animation";
import { loadClips } from "surefoot/level";
import { type CharacterModel, createCharacterModel } from "surefoot/three";

/** The little of a glTF's JSON that tells a character from a level. */
interface Outline {
  extensions?: { VRM?: object; VRMC_vrm?: object };
  nodes?: { mesh?: number; skin?: number; children?: number[] }[];
  skins?: { joints: number[] }[];
}

/** Bytes of a GLB before its JSON, the last eight of which begin with the JSON's length. */
const GLB_HEADER = 20;

async function readOutline(file: File): Promise<Outline> {
  if ((await file.slice(0, 4).text()) !== "glTF") return JSON.parse(await file.text());
  const length = new DataView(await file.slice(0, GLB_HEADER).arrayBuffer()).getUint32(GLB_HEADER - 8, true);
  return JSON.parse(await file.slice(GLB_HEADER, GLB_HEADER + length).text());
}

/** Whether every mesh is a skin, or hangs from a bone. A level with someone standing in it has other meshes too. */
function isAllBody({ nodes = [], skins = [] }: Outline): boolean {
  const carried = new Set(skins.flatMap(({ joints }) => joints));
  for (const node of carried) for (const child of nodes[node].children ?? []) carried.add(child);
  return (
    skins.length > 0 && nodes.every(({ mesh, skin }, i) => mesh === undefined || skin !== undefined || carried.has(i))
  );
}

/** A character is a VRM, or nothing but a rigged body, or has a walk or a run, or feet and any clip. */
export async function isCharacterFile(main: File, files: File[]): Promise<boolean> {
  if (/\.vrma?$/i.test(main.name)) return true;
  // What is wrong with an unreadable file is for the level loader to say.
  const clipSet = await loadClips(main, { files }).catch(() => null);
  if (!clipSet) return false;
  const { walk, run } = guessMotionTable(clipSet).roles;
  if (walk || run || (clipSet.feet.length > 0 && clipSet.clips.length > 0)) return true;
  return readOutline(main)
    .then((outline) => Boolean(outline.extensions?.VRM ?? outline.extensions?.VRMC_vrm) || isAllBody(outline))
    .catch(() => false);
}

/** Loads a character, fitted to a height in metres, and says why it may not look right. */
export async function readCharacterFiles(
  main: File,
  files: File[],
  height: number,
): Promise<{ model: CharacterModel; warnings: string[] }> {
  // This names the file and the cause, which three.js's loader does not.
  await loadClips(main, { files });
  const { loadGltf } = await import("./view/model.ts");
  const warnings: string[] = [];
  const model = createCharacterModel(await loadGltf(main, files, warnings), { height });
  return { model, warnings: [...model.warnings, ...warnings] };
}
