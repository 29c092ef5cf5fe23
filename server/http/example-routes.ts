import type { Example } from "../../shared/examples.ts";
import { EXAMPLES, isDriver } from "../engine/example-catalogue.ts";
import type { FileSystem } from "../fs/file-system.ts";
import { exampleCode } from "../jobs/job-code.ts";
import { storeSample } from "../jobs/sample-data.ts";
import { defineRoute, type Route } from "./route.ts";

export function exampleRoutes(fileSystem: (user: string) => FileSystem): Route[] {
  return [
    defineRoute({
      method: "get",
      path: "/api/examples",
      summary: "List the example jobs",
      handle: (): Example[] =>
        EXAMPLES.filter((example) => !isDriver(example)).map(
          ({ name, title, summary, parameters }) => ({
            name,
            title,
            summary,
            parameters,
          }),
        ),
    }),
    defineRoute({
      method: "get",
      path: "/api/examples/:name/code",
      summary: "Get an example's source, to start a job from",
      handle: ({ params }) => exampleCode(params.name),
    }),
    defineRoute({
      method: "post",
      path: "/api/examples/:name/sample",
      summary: "Store an example's sample data, and get the job request that runs on it",
      handle: ({ user, params }) => storeSample(fileSystem(user), params.name),
    }),
  ];
}
