// Finds a shape by its content, for adapters that meet the same one again and again. It saves only memory and time.

import type { Shape } from "../shape.ts";
import { buildShape, createShape, summarizeOptions } from "./create.ts";
import type { ShapeOptions } from "./options.ts";

const inUse: Map<string, WeakRef<Shape>> = /* @__PURE__ */ new Map();
const unused = /* @__PURE__ */ new FinalizationRegistry((content: string) => {
  if (!inUse.get(content)?.deref()) inUse.delete(content);
});

/** As `createShape`, but equal options give the same shape for as long as anything holds it. */
export function shareShape(caller: string, options: ShapeOptions | Shape): Shape {
  if ((options as Shape)?.kind) return createShape(options);
  const content = summarizeOptions(options as ShapeOptions);
  const known = inUse.get(content)?.deref();
  if (known) return known;
  const shape = buildShape(caller, options as ShapeOptions);
  inUse.set(content, new WeakRef(shape));
  unused.register(shape, content);
  return shape;
}
