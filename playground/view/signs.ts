import { CanvasTexture, MathUtils, Sprite, SpriteMaterial, SRGBColorSpace, type Vector3 } from "three";
import type { Sign } from "../level/builder.ts";
import { element } from "../ui/dom.ts";

const PIXELS_HIGH = 96;
const FONT = "600 54px system-ui, sans-serif";
const STYLES = {
  title: { metres: 0.95, paper: "#1c2838e0", ink: "#ffffff" },
  label: { metres: 0.55, paper: "#fffffff0", ink: "#1c2838" },
};
/** Metres from the camera over which a sign fades, so that it never fills the view. */
const FADE = { gone: 2.5, whole: 5 };

/** A label that always faces the camera. */
export function createSign({ text, position, isTitle }: Sign): Sprite {
  const { metres, paper, ink } = isTitle ? STYLES.title : STYLES.label;
  const canvas = element("canvas", { height: PIXELS_HIGH });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.font = FONT;
  canvas.width = context.measureText(text).width + PIXELS_HIGH * 0.7;

  context.fillStyle = paper;
  context.roundRect(0, 0, canvas.width, PIXELS_HIGH, PIXELS_HIGH / 2);
  context.fill();
  Object.assign(context, { font: FONT, fillStyle: ink, textAlign: "center", textBaseline: "middle" });
  context.fillText(text, canvas.width / 2, PIXELS_HIGH * 0.53);

  const map = new CanvasTexture(canvas);
  map.colorSpace = SRGBColorSpace;
  const sprite = new Sprite(new SpriteMaterial({ map, toneMapped: false, depthWrite: false }));
  sprite.position.copy(position);
  sprite.scale.set((metres * canvas.width) / PIXELS_HIGH, metres, 1);
  return sprite;
}

export function fadeSign(sign: Sprite, eye: Vector3): void {
  sign.material.opacity = MathUtils.smoothstep(sign.position.distanceTo(eye), FADE.gone, FADE.whole);
}
