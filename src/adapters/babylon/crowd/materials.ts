// Copies of a model's materials, which may be tinted, and which follow what a game does to the originals.
import type { Material } from "@babylonjs/core/Materials/material.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { GetMergedStore } from "@babylonjs/core/Misc/decorators.functions.js";
import { SerializationHelper } from "@babylonjs/core/Misc/decorators.serialization.js";
import type { Scene } from "@babylonjs/core/scene.js";

type Coloured = Material & { diffuseColor?: Color3; albedoColor?: Color3 };

/** The copies of each material, with any tint in that material's colour space. */
const families: WeakMap<Material, Map<Coloured, Color3 | null>> = /* @__PURE__ */ new WeakMap();

/** Whether it has the hooks and the colour that are used here. */
export function isBuiltIn(material: Material | null): boolean {
  return /^(Standard|PBR)Material$/.test(material?.getClassName() ?? "StandardMaterial");
}

function applyTint(copy: Coloured, base: Coloured, tint: Color3): void {
  const key = base.albedoColor ? "albedoColor" : "diffuseColor";
  copy[key] = base[key]?.multiply(tint);
}

/** A colour may be edited in place, so it is kept by its value. */
function readProperty(material: Material, key: string, seen?: unknown): unknown {
  const value = Reflect.get(material, key);
  if (!(value instanceof Color3)) return value;
  return seen instanceof Color3 && seen.equals(value) ? seen : value.clone();
}

/** Babylon tells nobody when a material is edited, so it is looked at before each render, while it has copies. */
function watch(base: Material): Map<Coloured, Color3 | null> {
  const copies = new Map<Coloured, Color3 | null>();
  // The public setters are those that have a shader rebuilt.
  const keys = Object.keys(GetMergedStore(base)).map((key) => key.replace(/^_/, ""));
  const seen = keys.map((key) => readProperty(base, key));
  const observer = base.getScene().onBeforeRenderObservable.add(() => {
    for (let i = 0; i < keys.length; i++) {
      const value = readProperty(base, keys[i], seen[i]);
      if (value === seen[i]) continue;
      seen[i] = value;
      for (const [copy, tint] of copies) {
        Reflect.set(copy, keys[i], value);
        if (tint) applyTint(copy, base, tint);
      }
    }
    if (copies.size === 0 && families.delete(base)) observer.remove(true);
  });
  families.set(base, copies);
  return copies;
}

/** Unlike a clone, it shares the textures and colours of `base`. */
export function deriveMaterial(base: Material): Material {
  const Kind = base.constructor as new (name: string, scene: Scene) => Material;
  const copy = SerializationHelper.Instanciate(() => new Kind(base.name, base.getScene()), base);
  for (const own of copy.pluginManager?._plugins ?? []) base.pluginManager?.getPlugin(own.name)?.copyTo(own);
  const copies = (families.get(base) ?? watch(base)).set(copy, null);
  copy.onDisposeObservable.add(() => copies.delete(copy));
  return copy;
}

/** `tint` is linear, as a PBR material's colour is. A standard one's is not. */
export function tintMaterial(copy: Coloured, base: Coloured, tint: Color3): void {
  const own = base.albedoColor ? tint : tint.toGammaSpace();
  families.get(base)?.set(copy, own);
  applyTint(copy, base, own);
}
