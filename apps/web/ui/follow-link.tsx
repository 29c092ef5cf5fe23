import { Waypoints } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { chosenRow, followLink, type OutputRow } from "../lib/following.ts";
import { useIsReadOnly } from "../lib/place.ts";
import classes from "./follow-link.module.css";

/** Leads from a row of a job's output to where that row came from. */
export function FollowLink(row: OutputRow): ReactNode {
  if (useIsReadOnly()) return null;
  const link = followLink(row);
  return (
    <Link
      to={link}
      className={classes.link}
      aria-label={`Follow ${row.text.split("\t", 1)[0].slice(0, 60)}`}
      title="Follow this key: see where the row came from"
      onClick={() => chosenRow.set(link)}
    >
      <Waypoints size={13} />
    </Link>
  );
}
