import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";
import { pipeline } from "node:stream";

/** A way to a test's server whose connections can be cut, as a bad network cuts them. */
export async function startRelay(serverUrl: () => string) {
  const hostname = "127.0.0.1";
  const sockets: Socket[] = [];
  let isDown = false;
  const relay = createServer((socket) => {
    sockets.push(socket);
    if (isDown) socket.destroy();
    else pipeline(socket, connect(Number(new URL(serverUrl()).port), hostname), socket, () => {});
  });
  await once(relay.listen(0, hostname).unref(), "listening");
  return {
    url: `http://${hostname}:${(relay.address() as AddressInfo).port}`,
    cut() {
      isDown = true;
      for (const socket of sockets.splice(0)) socket.destroy();
    },
    mend() {
      isDown = false;
    },
  };
}
