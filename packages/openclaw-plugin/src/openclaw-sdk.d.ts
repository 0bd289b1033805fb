declare module "openclaw/plugin-sdk/gateway-method-runtime" {
  export const dispatchGatewayMethod: import("./plugin-api.ts").Dispatch;
}
