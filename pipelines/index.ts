/** The library. Each command of `sigleg` is a thin call of one of these functions. */

export * from "./citations/index.ts";
export * from "./dataset/index.ts";
export * from "./demo/index.ts";
export * from "./digest/index.ts";
export * from "./grades/index.ts";
export * from "./harvest/index.ts";
export * from "./ingest/index.ts";
export * from "./labels/index.ts";
export * from "./learning/index.ts";
export type * from "./library/types.ts";
export * from "./provisions/index.ts";
export * from "./query/index.ts";
export * from "./refresh/index.ts";
export * from "./report/index.ts";
export * from "./runtime/index.ts";
export * from "./studies/index.ts";
