export { type Demo, type DemoOptions, demo } from "./demo.ts";
