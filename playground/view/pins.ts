import type { Finding } from "surefoot/audit";
import { ConeGeometry, Group, InstancedMesh, Matrix4, Mesh, MeshBasicMaterial, OctahedronGeometry } from "three";

const COLORS = { error: 0xe03131, warning: 0xf08c00, note: 0x3b64b8 };
/** Metres. */
const PIN = { radius: 0.22, height: 0.9, sides: 12 };
const DOT_RADIUS = 0.09;

/** A pin for each finding, which shows through walls, and dots over its extent. */
export function createPins(findings: readonly Finding[]): Group {
  const group = new Group();
  group.name = "findings";
  for (const { position, severity = "error", extent = [] } of findings) {
    const color = COLORS[severity];
    const cone = new ConeGeometry(PIN.radius, PIN.height, PIN.sides).rotateX(Math.PI).translate(0, PIN.height / 2, 0);
    const pin = new Mesh(
      cone,
      new MeshBasicMaterial({ color, depthTest: false, transparent: true, opacity: 0.85, fog: false }),
    );
    pin.position.copy(position);
    const dots = new InstancedMesh(new OctahedronGeometry(DOT_RADIUS), new MeshBasicMaterial({ color }), extent.length);
    for (const [i, { x, y, z }] of extent.entries())
      dots.setMatrixAt(i, new Matrix4().setPosition(x, y + DOT_RADIUS, z));
    group.add(pin, dots);
  }
  return group;
}
