// Reads the red channel of a texture, and samples it as a graphics card does.
import {
  Color,
  DataUtils,
  HalfFloatType,
  MathUtils,
  MirroredRepeatWrapping,
  NearestFilter,
  RepeatWrapping,
  SRGBColorSpace,
  type Texture,
  type Vector2,
  type Wrapping,
} from "three";

export interface Heights {
  width: number;
  height: number;
  /** Rows count from v = 0. A mesh reads few of a large map's texels, so each is decoded when it is asked for. */
  valueAt(column: number, row: number): number;
}

type Channels = Parameters<typeof MathUtils.denormalize>[1];

interface Pixels {
  width: number;
  height: number;
  data: Channels;
}

/** The heights or, where they cannot be read, the end of a sentence that says why. */
export function readHeights(texture: Texture): Heights | string {
  if ("isCompressedTexture" in texture || texture.isRenderTargetTexture) {
    return "only the graphics card can read. Use a PNG or a DataTexture.";
  }
  const image = texture.image as (Partial<Pixels> & { complete?: boolean }) | null;
  if (!image || image.complete === false || image.data === null) {
    return "has not loaded. Wait for it, as with `await loader.loadAsync(url)`.";
  }
  try {
    return toHeights(image.data ? (image as Pixels) : drawPixels(image as TexImageSource), texture);
  } catch (error) {
    return `could not be read (${error}). An image from another site needs CORS.`;
  }
}

function drawPixels(source: TexImageSource): Pixels {
  const { naturalWidth, naturalHeight, videoWidth, videoHeight, width, height } = source as HTMLImageElement &
    HTMLVideoElement;
  const canvas = new OffscreenCanvas(naturalWidth || videoWidth || width, naturalHeight || videoHeight || height);
  const context = canvas.getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  context.drawImage(source as CanvasImageSource, 0, 0);
  const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
  return { width: canvas.width, height: canvas.height, data: new Uint8Array(data.buffer) };
}

function toHeights({ width, height, data }: Pixels, { type, colorSpace, flipY, image }: Texture): Heights {
  const stride = Math.floor(data.length / (width * height));
  const channels = data instanceof Uint8ClampedArray ? new Uint8Array(0) : data;
  const isEncoded = colorSpace === SRGBColorSpace && data.BYTES_PER_ELEMENT === 1;
  // WebGL uploads a bitmap as it is, whatever the texture says.
  const isFlipped = flipY && !(typeof ImageBitmap === "function" && image instanceof ImageBitmap);
  const color = new Color();
  function valueAt(column: number, row: number): number {
    const raw = data[stride * ((isFlipped ? height - 1 - row : row) * width + column)];
    const value = type === HalfFloatType ? DataUtils.fromHalfFloat(raw) : MathUtils.denormalize(raw, channels);
    return isEncoded ? color.setScalar(value).convertSRGBToLinear().r : value;
  }
  return { width, height, valueAt };
}

function wrap(texel: number, size: number, mode: Wrapping): number {
  if (mode === RepeatWrapping) return MathUtils.euclideanModulo(texel, size);
  if (mode !== MirroredRepeatWrapping) return MathUtils.clamp(texel, 0, size - 1);
  const along = MathUtils.euclideanModulo(texel, 2 * size);
  return Math.min(along, 2 * size - 1 - along);
}

/** A vertex shader reads the full-size image, and so with the filter for magnifying. */
export function sampleHeights(
  { width, height, valueAt }: Heights,
  { wrapS, wrapT, magFilter }: Texture,
  uv: Vector2,
): number {
  const texelAt = (x: number, y: number): number => valueAt(wrap(x, width, wrapS), wrap(y, height, wrapT));
  if (magFilter === NearestFilter) return texelAt(Math.floor(uv.x * width), Math.floor(uv.y * height));
  const [x, y] = [uv.x * width - 0.5, uv.y * height - 0.5];
  const [left, low] = [Math.floor(x), Math.floor(y)];
  const rowAt = (row: number): number => MathUtils.lerp(texelAt(left, row), texelAt(left + 1, row), x - left);
  return MathUtils.lerp(rowAt(low), rowAt(low + 1), y - low);
}
