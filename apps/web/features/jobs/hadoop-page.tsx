import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Link, Navigate, useParams } from "react-router";
import { Page } from "../../ui/page.tsx";
import { Empty } from "../../ui/states.tsx";
import { fromHadoopUrl } from "./hadoop-urls.ts";

/** JobHistory's other addresses lead to the matching view. */
export function HadoopPage(): ReactNode {
  const target = fromHadoopUrl((useParams()["*"] ?? "").split("/").filter(Boolean));
  if (target) return <Navigate replace to={target} />;
  return (
    <Page title="Jobs">
      <Empty icon={SearchX} title="JobHistory has no page at this address">
        <Link to="/jobhistory">See all jobs</Link>
      </Empty>
    </Page>
  );
}
