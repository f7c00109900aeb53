export * from "./tools.js";
