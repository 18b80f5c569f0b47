export const ROOM_NAME = "playground";
/** To the room: the index of the spawn that the player wants to go to. */
export const GO_TO = "goTo";
