import type { Level } from "surefoot/level";
import { Group, Light, LoadingManager, Mesh, MeshStandardMaterial, type Object3D } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACO_GLTF_CONFIG, DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { MTLLoader } from "three/addons/loaders/MTLLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import type { LevelFiles } from "../level-files.ts";
import { listFilesFor } from "../ui/file-names.ts";

/** With no surroundings to mirror, pure metal is drawn black. */
const MAX_METALNESS = 0.3;

/** Stands in for a missing texture, and leaves a material's own colour as it is. */
const WHITE_PIXEL = "data:image/gif;base64,R0lGODlhAQABAIAAAP///wAAACwAAAAAAQABAAACAkQBADs=";

const draco = new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG);

/** Loads a level with its own materials, placed as `loadLevel` placed its triangles. Null if it has none. */
export async function loadModel(source: LevelFiles, level: Level, warnings: string[] = []): Promise<Object3D | null> {
  const { main, files } = source;
  const model =
    level.source.format === "obj"
      ? await withFiles(source, warnings, (manager) => loadObj(source, manager))
      : await loadGltf(main, files, warnings).then(({ scene, parser }) =>
          parser.json.materials?.length > 0 ? scene : null,
        );
  if (!model) return null;
  dress(model);
  const frame = new Group().add(model);
  frame.scale.setScalar(source.scale);
  if (source.up === "z") frame.rotation.x = -Math.PI / 2;
  return frame;
}

/** Loads a glTF or GLB, with whatever it refers to taken from `files`. Any that are missing add a warning. */
export function loadGltf(main: File, files: File[], warnings: string[]): Promise<GLTF> {
  return withFiles({ main, files }, warnings, async (manager) => {
    const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
    return loader.parseAsync(await main.arrayBuffer(), "");
  });
}

/** Gives a loader `files` in place of the network. */
export async function withFiles<Loaded>(
  { main, files }: Pick<LevelFiles, "main" | "files">,
  warnings: string[],
  load: (manager: LoadingManager) => Promise<Loaded>,
): Promise<Loaded> {
  const urls = new Map(files.map((file) => [file, URL.createObjectURL(file)]));
  const missing = new Set<string>();
  const manager = new LoadingManager().setURLModifier((url) => {
    if (/^(data|blob):/i.test(url)) return url;
    const [file] = [url, decodeEscapes(url)].flatMap((path) => listFilesFor(path, files));
    const found = urls.get(file);
    if (!found && /\.bin$/i.test(url))
      throw new Error(`${main.name} needs ${nameFile(url)}. Drop or choose them together.`);
    if (!found) missing.add(nameFile(url));
    // A file that did not come with the model is never asked of the network.
    return found ?? WHITE_PIXEL;
  });
  try {
    const loaded = await load(manager);
    const names = [...missing].join(", ");
    if (names)
      warnings.push(
        `It is drawn without ${names}. Drop or choose ${missing.size > 1 ? "them" : "that"} together with ${main.name}.`,
      );
    return loaded;
  } finally {
    for (const url of urls.values()) URL.revokeObjectURL(url);
  }
}

async function loadObj({ main, files }: LevelFiles, manager: LoadingManager): Promise<Object3D | null> {
  const libraries = files.filter(({ name }) => /\.mtl$/i.test(name));
  if (libraries.length === 0) return null;
  const texts = await Promise.all(libraries.map((file) => file.text()));
  const materials = new MTLLoader(manager).parse(texts.join("\n"), "");
  const text = await main.text();
  // Held as one more download, so that `onLoad` comes even with no textures, and only after them all.
  return new Promise((resolve) => {
    manager.itemStart(main.name);
    const model = new OBJLoader(manager).setMaterials(materials).parse(text);
    manager.onLoad = () => resolve(model);
    manager.itemEnd(main.name);
  });
}

function dress(model: Object3D): void {
  model.traverse((object) => {
    // Exported lights are often thousands of times brighter than the playground's sun.
    if (object instanceof Light) object.visible = false;
    if (!(object instanceof Mesh)) return;
    object.castShadow = object.receiveShadow = true;
    for (const material of [object.material].flat()) {
      if (material instanceof MeshStandardMaterial) material.metalness = Math.min(material.metalness, MAX_METALNESS);
    }
  });
}

function decodeEscapes(path: string): string {
  return path.replace(/(%[\da-f]{2})+/gi, (escapes) => new URLSearchParams(`=${escapes}`).get("") ?? escapes);
}

function nameFile(path: string): string {
  return decodeEscapes(path).split(/[/\\]/).at(-1) ?? "";
}
