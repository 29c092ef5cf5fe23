import type { ComponentType } from "react";
import type { RouteObject } from "react-router";
import { CrashPage, NotFoundPage } from "./problem-pages.tsx";
import { BareShell, Shell } from "./shell.tsx";

/** A page whose code is fetched when it is first opened. */
export function page(path: string, load: () => Promise<ComponentType>): RouteObject {
  return { path, lazy: { Component: load }, ErrorBoundary: CrashPage, HydrateFallback: () => null };
}

export const routes: RouteObject[] = [
  {
    Component: Shell,
    children: [
      // page("jobhistory", async () => (await import("../features/jobs/x.tsx")).HistoryPage),
      { path: "*", Component: NotFoundPage },
    ],
  },
  {
    // For visitors with no token.
    Component: BareShell,
    children: [],
  },
];
