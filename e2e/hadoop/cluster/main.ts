import { TestCluster } from "./test-cluster.ts";

const cluster = await TestCluster.start();
console.log(`Hadoop is ready on 127.0.0.1. Press Ctrl-C to stop it and delete its data.

  Configuration  ${cluster.conf}
  Command        ${cluster.hadoop}
  Log            ${cluster.log}

To attach Howdah:

  npm start -- --hadoop-conf ${cluster.conf} --hadoop-command ${cluster.hadoop}`);
await new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
await cluster.stop();
