export {
  createPortalCulling,
  cullObject,
  cullScenery,
  type PortalCulling,
  stopCulling,
  updatePortalCulling,
} from "./portal-culling.ts";
export {
  createRoomLighting,
  type RoomLighting,
  type RoomLightingOptions,
  updateRoomLighting,
} from "./portal-lighting.ts";
