import type { ComponentType } from "react";
import type { RouteObject } from "react-router";
import { HomePage } from "../features/files/home-page.tsx";
import { CrashPage, NotFoundPage } from "./problem-pages.tsx";
import { BareShell, Shell } from "./shell.tsx";

/** A page whose code is fetched when it is first opened. */
function page(path: string, load: () => Promise<ComponentType>): RouteObject {
  return { path, lazy: { Component: load }, ErrorBoundary: CrashPage, HydrateFallback: () => null };
}

export const routes: RouteObject[] = [
  {
    Component: Shell,
    children: [
      { index: true, Component: HomePage },
      page(
        "explorer/*",
        async () => (await import("../features/files/explorer-page.tsx")).ExplorerPage,
      ),
      page(
        "storage",
        async () => (await import("../features/files/storage/storage-page.tsx")).StoragePage,
      ),
      page("launch", async () => (await import("../features/launch/launch-page.tsx")).LaunchPage),
      page(
        "connections",
        async () => (await import("../features/cluster/connections-page.tsx")).ConnectionsPage,
      ),
      page(
        "reference",
        async () => (await import("../features/reference/reference-page.tsx")).ReferencePage,
      ),
      page(
        "jobhistory",
        async () => (await import("../features/jobs/list/history-page.tsx")).HistoryPage,
      ),
      page(
        "jobhistory/job/:id",
        async () => (await import("../features/jobs/report/job-page.tsx")).JobPage,
      ),
      page(
        "jobhistory/compare",
        async () => (await import("../features/jobs/compare/compare-page.tsx")).ComparePage,
      ),
      page(
        "jobhistory/*",
        async () => (await import("../features/jobs/hadoop-page.tsx")).HadoopPage,
      ),
      { path: "*", Component: NotFoundPage },
    ],
  },
  {
    // For visitors with no token.
    Component: BareShell,
    children: [
      page(
        "share/:token",
        async () => (await import("../features/jobs/report/job-page.tsx")).SharedJobPage,
      ),
    ],
  },
];
