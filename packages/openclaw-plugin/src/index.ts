import { dispatchGatewayMethod } from "openclaw/plugin-sdk/gateway-method-runtime";
import { PLUGIN_ID } from "./names.ts";
import type { PluginApi } from "./plugin-api.ts";
import { register } from "./register.ts";

const plugin: { id: string; register(api: PluginApi): void } = {
  id: PLUGIN_ID,
  register: (api) => register(api, dispatchGatewayMethod),
};

export default plugin;
