import { Code } from "@mantine/core";
import { Link2Off } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { jobLink } from "../../../lib/links.ts";
import { pathPrefix } from "../../../lib/server-url.ts";
import { Empty, Notice, QueryView } from "../../../ui/states.tsx";
import { useShares } from "../api/shares.ts";
import { LinkCard } from "./link-card.tsx";
import classes from "./share.module.css";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** One job's links, or every job's. */
export function LinkList({ job }: { readonly job?: string }): ReactNode {
  const query = useShares(job);
  return (
    <QueryView query={query}>
      {({ links, networkHost }) => {
        if (links.length === 0) {
          return (
            <Empty icon={Link2Off} title={job ? "This job is not shared" : "No job is shared"}>
              {!job && "Open a job and choose Share to get a link to its report."}
            </Empty>
          );
        }
        const address = new URL(location.origin);
        if (networkHost && LOOPBACK.test(address.hostname)) address.hostname = networkHost;
        return (
          <>
            <ul className={classes.links}>
              {links.map((link) => (
                <LinkCard
                  key={link.token}
                  link={link}
                  origin={address.origin + pathPrefix()}
                  heading={
                    !job && (
                      <Link to={jobLink(link.jobId)}>
                        {link.jobName} · {link.jobId}
                      </Link>
                    )
                  }
                />
              ))}
            </ul>
            {LOOPBACK.test(address.hostname) && (
              <Notice tone="warning">
                This address opens only on this computer. To reach others on your network, start
                Howdah with <Code>howdah serve --host 0.0.0.0</Code>, and the link will carry over.
                Or export the report as an HTML file and send that.
              </Notice>
            )}
          </>
        );
      }}
    </QueryView>
  );
}
