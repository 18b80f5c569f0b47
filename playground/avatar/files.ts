// Loads avatars and clips with three.js's loaders, which are large and so are fetched on first use.
import { loadClips } from "surefoot/level";
import { type AnimationClip, Group, type Object3D } from "three";
import { loadGltf, withFiles } from "../view/model.ts";

/** One loaded file. */
export interface RigFile {
  name: string;
  /** All that the loader gave, since a VRM's map of bones hangs on it. */
  source: { scene: Object3D; animations: AnimationClip[] };
  /** It has something to draw, and not only bones. */
  hasBody: boolean;
}

const RIG_FILE = /\.(glb|gltf|vrma?|fbx|bvh)$/i;
/** What exporters call a clip that nobody named. */
const UNNAMED = /^(\w+\|)?(mixamo\.com|take\s*\d*|animation_?\d*|scene|)$/i;

async function loadSource(file: File, files: File[], warnings: string[]): Promise<RigFile["source"]> {
  if (/\.bvh$/i.test(file.name)) {
    const { BVHLoader } = await import("three/addons/loaders/BVHLoader.js");
    const text = await file.text();
    if (!/^\s*HIERARCHY[\s\S]*MOTION/.test(text)) throw new Error("a BVH file has a HIERARCHY and then a MOTION.");
    const { skeleton, clip } = new BVHLoader().parse(text);
    return { scene: new Group().add(skeleton.bones[0]), animations: [clip] };
  }
  if (/\.fbx$/i.test(file.name)) {
    const { FBXLoader } = await import("three/addons/loaders/FBXLoader.js");
    const bytes = await file.arrayBuffer();
    const scene = await withFiles({ main: file, files }, warnings, async (it) => new FBXLoader(it).parse(bytes, ""));
    return { scene, animations: scene.animations };
  }
  // This names the file and the cause, which three.js's loader does not.
  await loadClips(file, { files });
  return loadGltf(file, files, warnings);
}

async function loadRigFile(file: File, files: File[], warnings: string[]): Promise<RigFile> {
  const source = await loadSource(file, files, warnings).catch((error: Error) => {
    throw error.message.includes(file.name) ? error : new Error(`${file.name} cannot be read: ${error.message}`);
  });
  // Roles are guessed from names, and such a file's own is the only one that says anything.
  const clips = source.animations.filter(({ tracks }) => tracks.length > 0);
  if (clips.length === 1 && UNNAMED.test(clips[0].name)) clips[0].name = file.name.replace(RIG_FILE, "");
  return { name: file.name, source, hasBody: source.scene.getObjectByProperty("isMesh", true) !== undefined };
}

/** Loads every avatar and file of clips among `files`. The rest are their buffers and textures. */
export function loadRigFiles(files: File[], warnings: string[]): Promise<RigFile[]> {
  const mains = files.filter(({ name }) => RIG_FILE.test(name));
  // With none, the loader says what the first file is instead.
  return Promise.all((mains.length > 0 ? mains : [files[0]]).map((file) => loadRigFile(file, files, warnings)));
}
