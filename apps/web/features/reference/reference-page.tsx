import { Badge, Button, Code } from "@mantine/core";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { serverUrl } from "../../lib/server-url.ts";
import { CodeLine } from "../../ui/code-line.tsx";
import { Page, Panel } from "../../ui/page.tsx";
import { QueryView } from "../../ui/states.tsx";
import { DOCUMENT_URL, useEndpoints, type Endpoint } from "./api.ts";
import { schemaText } from "./schema-text.ts";
import classes from "./reference.module.css";

const METHOD_COLORS: Readonly<Record<string, string>> = { GET: "teal", DELETE: "red" };

export function ReferencePage(): ReactNode {
  const endpoints = useEndpoints();
  return (
    <Page
      title="HTTP API"
      width={1040}
      description={
        <>
          Files are at <Code>/webhdfs/v1</Code> and jobs at <Code>/ws/v1/history</Code>, as on
          Hadoop. Send the token as <Code>Authorization: Bearer</Code>.
        </>
      }
      actions={
        <Button
          component="a"
          href={serverUrl(DOCUMENT_URL)}
          download
          variant="default"
          leftSection={<Download size={16} />}
        >
          OpenAPI document
        </Button>
      }
    >
      <QueryView query={endpoints}>
        {(all) =>
          [...new Set(all.map(({ tags }) => tags[0]))].map((tag) => (
            <Panel key={tag} title={<span className={classes.tag}>{tag}</span>} flush>
              {all
                .filter(({ tags }) => tags[0] === tag)
                .map((endpoint) => (
                  <EndpointRow key={endpoint.method + endpoint.path} endpoint={endpoint} />
                ))}
            </Panel>
          ))
        }
      </QueryView>
    </Page>
  );
}

function EndpointRow({ endpoint }: { readonly endpoint: Endpoint }): ReactNode {
  const { method, path, summary, parameters = [], requestBody } = endpoint;
  const inQuery = parameters.filter((parameter) => parameter.in === "query");
  const query = {
    properties: Object.fromEntries(
      inQuery.map(({ name, schema, description }) => [name, { description, ...schema }]),
    ),
    required: inQuery.filter(({ required }) => required).map(({ name }) => name),
  };
  return (
    <details className={classes.endpoint}>
      <summary>
        <Badge variant="light" radius="sm" w={66} color={METHOD_COLORS[method] ?? "yellow"}>
          {method}
        </Badge>
        <code>{path}</code>
        <span className={classes.summary}>{summary}</span>
      </summary>
      <div className={classes.details}>
        {inQuery.length > 0 && <pre>Query {schemaText(query)}</pre>}
        {requestBody && (
          <pre>Body {schemaText(requestBody.content["application/json"].schema)}</pre>
        )}
        <CodeLine text={curlCommand(endpoint)} label="Copy the command" />
      </div>
    </details>
  );
}

function curlCommand({ method, path, security, requestBody }: Endpoint): string {
  const words = [
    "curl",
    method !== "GET" && `-X ${method}`,
    !security && '-H "Authorization: Bearer $HOWDAH_TOKEN"',
    requestBody && "--json @body.json",
    `"${serverUrl(path)}"`,
  ];
  return words.filter(Boolean).join(" ");
}
