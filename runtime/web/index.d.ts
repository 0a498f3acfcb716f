export * from "./cine.js";
export type * from "./api.js";
export type { StoryValue } from "./values.js";
export type { WorldOptions } from "./world.js";
