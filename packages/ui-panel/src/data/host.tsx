import type { GatewayClient, MethodName, MethodParams } from "@openclaw/worktrees-core/protocol";
import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { createContext, type ReactNode, use, useState } from "react";
import { createDetailsQueue, type LoadDetails } from "./details-queue.ts";

/** How a component reaches its Gateway. A change to either starts the component afresh. */
export interface HostProps {
  client: GatewayClient;
  /** Goes before each method's name: with `managed.`, the list is read from `managed.worktrees.overview`. */
  methodPrefix?: string | undefined;
}

interface Host {
  client: GatewayClient;
  loadDetails: LoadDetails;
}

const HostContext = createContext<Host | undefined>(undefined);

function connect(given: Required<HostProps>, generation: number) {
  const client: GatewayClient = {
    request: <M extends MethodName>(method: M, params: MethodParams<M>) =>
      given.client.request(`${given.methodPrefix}${method}` as M, params),
    subscribe: (listener) => given.client.subscribe(listener),
  };
  const cache = new QueryClient({
    defaultOptions: {
      // A Gateway on this machine answers while the browser is offline, and its refusals are final.
      queries: { networkMode: "always", retry: false },
      mutations: { networkMode: "always" },
    },
  });
  return { given, generation, client, cache, loadDetails: createDetailsQueue(client) };
}

/** Gives the components a cache of their own, whether or not the host uses the same library. */
export function HostProvider(props: HostProps & { children: ReactNode }): ReactNode {
  const { client, methodPrefix = "", children } = props;
  const [host, setHost] = useState(() => connect({ client, methodPrefix }, 0));
  // Another client may be another Gateway: nothing that the last one said still holds.
  if (host.given.client !== client || host.given.methodPrefix !== methodPrefix)
    setHost(connect({ client, methodPrefix }, host.generation + 1));
  return (
    <HostContext key={host.generation} value={host}>
      <QueryClientProvider client={host.cache}>{children}</QueryClientProvider>
    </HostContext>
  );
}

export function useHost(): Host {
  const host = use(HostContext);
  if (!host) throw new Error("This component must be rendered inside a HostProvider.");
  return host;
}
