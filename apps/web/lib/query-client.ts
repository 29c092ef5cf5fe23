import { QueryClient } from "@tanstack/react-query";

export const queryClient = new QueryClient({
  defaultOptions: {
    // A refusal does not change on a second try, and a server on this machine needs no network.
    queries: { retry: false, networkMode: "always", refetchOnReconnect: true },
    mutations: { networkMode: "always" },
  },
});
