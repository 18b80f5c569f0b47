// Draws displaced terrains from above, and compares the heights that WebGL gives with those that are solid.
import { addMesh, createWorld, findFloor } from "surefoot";
import { extractTriangles } from "surefoot/three";
import * as THREE from "three";
import { createRandom } from "../random.ts";

const [WIDTH, HEIGHT] = [7, 5];
const PIXELS = 32;
/** Metres. */
const [SIZE, EYE] = [8, 10];

const random = createRandom("heights");
const bytes = Uint8ClampedArray.from({ length: 4 * WIDTH * HEIGHT }, (_, at) => (at % 4 < 3 ? random(0, 255) : 255));
const reds = [...bytes].filter((_, at) => at % 4 === 0).map((byte) => byte / 255);
const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
canvas.getContext("2d")?.putImageData(new ImageData(bytes, WIDTH), 0, 0);

const data = (values: THREE.TypedArray, format?: THREE.PixelFormat, type?: THREE.TextureDataType): THREE.Texture =>
  new THREE.DataTexture(values, WIDTH, HEIGHT, format, type);
const loadImage = (): Promise<THREE.Texture> => new THREE.TextureLoader().loadAsync(canvas.toDataURL());
const tiled = (wrap: THREE.Wrapping): Partial<THREE.Texture> => ({
  wrapS: wrap,
  wrapT: wrap,
  repeat: new THREE.Vector2(2.3, 1.7),
  rotation: 0.4,
});

async function makeMaps(): Promise<Record<string, THREE.Texture>> {
  return {
    image: await loadImage(),
    sRGB: Object.assign(await loadImage(), { colorSpace: THREE.SRGBColorSpace }),
    repeated: Object.assign(await loadImage(), tiled(THREE.RepeatWrapping)),
    mirrored: Object.assign(await loadImage(), tiled(THREE.MirroredRepeatWrapping)),
    canvas: new THREE.CanvasTexture(canvas),
    bitmap: new THREE.Texture(await createImageBitmap(canvas)),
    bytes: Object.assign(data(bytes), { flipY: true }),
    floats: data(Float32Array.from(reds), THREE.RedFormat, THREE.FloatType),
    halves: data(Uint16Array.from(reds, THREE.DataUtils.toHalfFloat), THREE.RedFormat, THREE.HalfFloatType),
  };
}

const renderer = new THREE.WebGLRenderer();
const target = new THREE.WebGLRenderTarget(PIXELS, PIXELS, { type: THREE.FloatType });
const camera = new THREE.OrthographicCamera(-SIZE / 2, SIZE / 2, SIZE / 2, -SIZE / 2, 0, 2 * EYE);
camera.position.y = EYE;
camera.rotation.x = -Math.PI / 2;

function compare([kind, displacementMap]: [string, THREE.Texture]): { kind: string; gap: number; relief: number } {
  displacementMap.needsUpdate = true;
  const material = new THREE.MeshDepthMaterial({ displacementMap, displacementScale: 3, displacementBias: -1 });
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(SIZE, SIZE, 11, 11).rotateX(-Math.PI / 2), material);
  const drawn = new Float32Array(4 * PIXELS * PIXELS);
  renderer.setRenderTarget(target);
  renderer.render(mesh, camera);
  renderer.readRenderTargetPixels(target, 0, 0, PIXELS, PIXELS, drawn);

  const world = createWorld();
  addMesh(world, extractTriangles(mesh));
  const along = (pixel: number): number => ((pixel + 0.5) / PIXELS - 0.5) * SIZE;
  const solid = Array.from({ length: PIXELS * PIXELS }, (_, at) => {
    return (
      findFloor(world, { x: along(at % PIXELS), y: EYE, z: -along(Math.floor(at / PIXELS)) })?.point.y ?? Number.NaN
    );
  });
  const gaps = solid.map((y, at) => Math.abs(y - (2 * drawn[4 * at] - 1) * EYE));
  return { kind, gap: Math.max(...gaps), relief: Math.max(...solid) - Math.min(...solid) };
}

makeMaps().then((maps) => {
  Object.assign(globalThis, { results: Object.entries(maps).map(compare) });
});
