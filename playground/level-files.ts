import { type LevelOptions, loadLevel } from "surefoot/level";
import { type Session, setLevel } from "./session.ts";

/** A level and the files that came with it, whether dropped, chosen or served. */
export interface LevelFiles extends Required<Pick<LevelOptions, "scale" | "up">> {
  main: File;
  files: File[];
}

/** What `surefoot play` says of its level. The first file is the level; with none, the built-in one stays. */
interface Manifest extends Pick<LevelFiles, "scale" | "up"> {
  files: { name: string; url: string }[];
  /** Given for a tile map, which the other page shows. */
  map?: object;
}

/** Downloads the level that the page was served with, if any. */
export async function fetchServedLevel(): Promise<LevelFiles | null> {
  const { scale, up, map, files: links }: Manifest = await (await download("level.json")).json();
  if (map) return null;
  const files = await Promise.all(
    links.map(async ({ name, url }) => new File([await (await download(url)).blob()], name)),
  );
  return files.length > 0 ? { main: files[0], files, scale, up } : null;
}

/** Picks the level or character out of a drop. Failing that it picks the first file, for `loadLevel` to say what that is. */
export function findMainFile(files: File[]): File {
  return files.find(({ name }) => /\.(glb|gltf|vrma?|obj|fbx|bvh)$/i.test(name)) ?? files[0];
}

/** Reads a level, and returns its warnings and the function that moves the session into it. */
export async function readLevelFiles(
  source: LevelFiles,
): Promise<{ warnings: string[]; enter(session: Session): void }> {
  const { main, files, scale, up } = source;
  const level = await loadLevel(main, { files, scale, up });
  const warnings = [...level.warnings];
  // The loaders are large, and the built-in level needs none of them.
  const { loadModel } = await import("./view/model.ts");
  const model = await loadModel(source, level, warnings).catch((error: Error) => {
    warnings.push(`Its materials could not be loaded (${error.message}), so the collision triangles are drawn.`);
    return null;
  });
  return { warnings, enter: (session) => setLevel(session, { ...level, name: main.name }, model) };
}

async function download(url: string): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: the server answered ${response.status}. ${await response.text()}`);
  return response;
}
