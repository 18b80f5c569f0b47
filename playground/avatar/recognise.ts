// Tells an avatar or a file of clips from a level.
import { guessMotionTable } from "surefoot/animation";
import { loadClips } from "surefoot/level";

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

/** A character is in a format that no level has, or is nothing but a rigged body, or has a walk or a run, or feet and any clip. */
export async function isCharacterFile(main: File, files: File[]): Promise<boolean> {
  if (/\.(vrma?|fbx|bvh)$/i.test(main.name)) return true;
  // What is wrong with an unreadable file is for the level loader to say.
  const clipSet = await loadClips(main, { files }).catch(() => null);
  if (!clipSet) return false;
  const { walk, run } = guessMotionTable(clipSet).roles;
  if (walk || run || (clipSet.feet.length > 0 && clipSet.clips.length > 0)) return true;
  return readOutline(main)
    .then((outline) => Boolean(outline.extensions?.VRM ?? outline.extensions?.VRMC_vrm) || isAllBody(outline))
    .catch(() => false);
}
