import "./theme.css";
import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/jetbrains-mono/wght.css";
import "@mantine/core/styles.layer.css";
import "@mantine/notifications/styles.layer.css";
import { MantineProvider } from "@mantine/core";
import { Notifications } from "@mantine/notifications";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { createBrowserRouter } from "react-router";
import { RouterProvider } from "react-router/dom";
import { placePrefix } from "../lib/place.ts";
import { queryClient } from "../lib/query-client.ts";
import { pathPrefix } from "../lib/server-url.ts";
import { routes } from "./routes.tsx";
import { theme, themeVariables } from "./theme.ts";

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <MantineProvider theme={theme} cssVariablesResolver={themeVariables} defaultColorScheme="auto">
      <QueryClientProvider client={queryClient}>
        <RouterProvider
          router={createBrowserRouter(routes, { basename: pathPrefix() + placePrefix() || "/" })}
        />
        <Notifications position="bottom-center" limit={3} transitionDuration={0} />
      </QueryClientProvider>
    </MantineProvider>
  </StrictMode>,
);
