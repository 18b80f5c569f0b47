import { BackSide, Color, Float32BufferAttribute, MathUtils, Mesh, MeshBasicMaterial, SphereGeometry } from "three";

export const HORIZON_COLOR = 0xdff0f6;
const ZENITH_COLOR = 0x62aeea;

/** A dome to keep centred on the camera. It fades to the colour of the fog at the horizon. */
export function createSky(radius: number): Mesh {
  const geometry = new SphereGeometry(radius, 24, 48);
  const { position } = geometry.attributes;
  const zenith = new Color(ZENITH_COLOR);
  const colors = Array.from({ length: position.count }, (_, vertex) => {
    const height = MathUtils.clamp(position.getY(vertex) / (0.45 * radius), 0, 1);
    return new Color(HORIZON_COLOR).lerp(zenith, height * (2 - height)).toArray();
  });
  geometry.setAttribute("color", new Float32BufferAttribute(colors.flat(), 3));
  const look = { vertexColors: true, side: BackSide, fog: false, depthWrite: false, toneMapped: false };
  const sky = new Mesh(geometry, new MeshBasicMaterial(look));
  sky.renderOrder = 2; // Last, so that only the pixels left over are shaded.
  return sky;
}
