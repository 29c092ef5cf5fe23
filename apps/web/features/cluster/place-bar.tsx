import { Badge } from "@mantine/core";
import { Cable, HardDrive, Network } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useLocation, useMatch } from "react-router";
import { isOnCluster, placeUrl, useServerMode } from "../../lib/place.ts";
import { JarButton } from "./jar-button.tsx";
import classes from "./place-bar.module.css";

/** Shows which file system the page is on, wherever there is more than one, and switches it. */
export function PlaceBar(): ReactNode {
  const mode = useServerMode();
  const { pathname, search, hash } = useLocation();
  const isLaunch = !!useMatch("/launch");
  if (!mode || !(mode.cluster || mode.isReadOnly || isOnCluster())) return null;

  // A folder or a job is on one side only.
  const section = pathname.startsWith("/explorer") ? "/" : `/${pathname.split("/")[1]}`;
  const target = isLaunch ? pathname + search + hash : section;
  const choice = (onCluster: boolean, icon: ReactNode, name: string): ReactNode => (
    <a
      href={placeUrl(onCluster, target)}
      aria-current={onCluster === isOnCluster() || undefined}
      data-cluster={onCluster || undefined}
    >
      {icon}
      <span>{name}</span>
    </a>
  );
  return (
    <section aria-label="File system" className={classes.bar}>
      <span className={classes.label}>{isLaunch ? "Run on" : "Files on"}</span>
      <div className={classes.choices}>
        {choice(false, <HardDrive size={14} />, isLaunch ? "Embedded engine" : "Embedded store")}
        {mode.cluster && choice(true, <Network size={14} />, mode.cluster.uri)}
      </div>
      {!mode.cluster && isOnCluster() && <span>This server has no cluster attached.</span>}
      {mode.isReadOnly && (
        <Badge variant="light" color="yellow" className={classes.badge}>
          Read-only
        </Badge>
      )}
      <div className={classes.links}>
        {isLaunch && mode.cluster && !mode.isReadOnly && <JarButton cluster={mode.cluster} />}
        <Link to="/connections" aria-label="Connections">
          <Cable size={14} />
          <span className={classes.label}>Connections</span>
        </Link>
      </div>
    </section>
  );
}
