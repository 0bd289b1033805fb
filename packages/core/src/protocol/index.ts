export * from "./bytes.ts";
export * from "./gateway.ts";
export * from "./gateway-frames.ts";
export * from "./gateway-sessions.ts";
export * from "./inspection.ts";
export * from "./lists.ts";
export * from "./record.ts";
export * from "./results.ts";
