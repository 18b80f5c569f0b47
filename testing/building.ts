// Uses the playground's build mode in a browser.
import type { Page } from "playwright-core";
import type { Vec3 } from "surefoot";
import type { Session } from "../playground/session.ts";

declare const playground: Session;

/** Clicks where a point of the world is drawn, once the camera has caught up. */
export async function clickOn(page: Page, point: Vec3): Promise<void> {
  const frames = await page.evaluate(() => playground.cost.frames);
  await page.waitForFunction((before) => playground.cost.frames > before + 2, frames);
  const { x, y } = await page.evaluate((target) => {
    const { camera } = playground.stage;
    const seen = camera.position.clone().copy(target).project(camera);
    return { x: ((1 + seen.x) * innerWidth) / 2, y: ((1 - seen.y) * innerHeight) / 2 };
  }, point);
  await page.mouse.click(x, y);
}

/** The x and z of each piece that is drawn. */
export function listPieces(page: Page): Promise<number[][]> {
  return page.evaluate(() => {
    const pieces = playground.stage.scene.getObjectsByProperty("name", "piece");
    return pieces.map(({ position }) => [position.x, position.z]);
  });
}
