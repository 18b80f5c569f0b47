// Materials that follow one of a model's, so that what a game changes there shows on every character.

import { Color, Material, type ShaderMaterial } from "three";

/** What a tint multiplies. The second is MToon's colour in the shade. */
const TINTED = ["color", "shadeColorFactor"];

/** A material that reads and writes the properties of `base`, but for those of `own`. Unlike a clone, it stays in step. */
export function deriveMaterial(base: Material, own: PropertyDescriptorMap): Material {
  const { id, uuid } = new Material() as Material & { id: number };
  const properties: PropertyDescriptorMap = {};
  for (const key of Object.keys(base)) {
    const set = (value: unknown): boolean => Reflect.set(base, key, value);
    properties[key] = { get: () => Reflect.get(base, key), set, enumerable: true };
  }
  const identity = { id: { value: id }, uuid: { value: uuid }, _listeners: { value: {}, writable: true } };
  return Object.create(Object.getPrototypeOf(base), { ...properties, ...identity, ...own });
}

/** It follows later changes to `tint`, too. */
export function tintMaterial(base: Material, tint: Color): Material {
  const own: PropertyDescriptorMap = {};
  const { uniforms } = base as ShaderMaterial;
  if (uniforms) own.uniforms = { value: { ...uniforms }, enumerable: true };
  for (const key of TINTED) {
    if (!Reflect.get(base, key)?.isColor) continue;
    const product = new Color();
    const get = (): Color => product.copy(Reflect.get(base, key)).multiply(tint);
    own[key] = { get, enumerable: true };
    for (const [name, { value }] of Object.entries(uniforms ?? {})) {
      if (value === Reflect.get(base, key)) own.uniforms.value[name] = Object.defineProperty({}, "value", { get });
    }
  }
  return deriveMaterial(base, own);
}
