// The keys that level files give to platforms and volumes, which outlive a change of place or shape.
import { distance, type Vec3 } from "../../base/vector.ts";

/** What a level reader notes on the options of a platform or volume. */
export interface NodeKeyOption {
  /** Its node's key, and where the file has it. The key is numbered if it is taken, so it never clashes. */
  fromNode?: { readonly key: string; readonly position: Readonly<Vec3> };
}

/** Metres of rounding. */
const SAME_PLACE = 1e-3;

/** Undefined if the game has put the item elsewhere, as for copies of one chunk, which their places must tell apart. */
export function findNodeKey({ fromNode }: NodeKeyOption, position: Readonly<Vec3>): string | undefined {
  return fromNode?.key && distance(fromNode.position, position) < SAME_PLACE ? String(fromNode.key) : undefined;
}
