import type { Call } from "./call.ts";

/** The form that clients before Hadoop 3.4 ask for. Each volume stands for a DataNode. */
export async function locatedBlocks({ store, user, path, params, request }: Call): Promise<object> {
  const { offset = 0, length = Infinity } = params.range();
  const { localAddress: ipAddr, localPort: port } = request.socket;
  const blocks = (await store.blocks(user, path)).map((block) => {
    const volumes = block.replicas
      .filter(({ state }) => state === "good")
      .map(({ volume }) => volume);
    return {
      block: {
        blockPoolId: "howdah",
        blockId: Number(block.name.replace(/\D/g, "")),
        numBytes: block.length,
        generationStamp: 0,
      },
      startOffset: block.offset,
      isCorrupt: volumes.length === 0,
      locations: volumes.map((name) => ({
        ipAddr,
        hostName: name,
        storageID: name,
        xferPort: port,
        infoPort: port,
        ipcPort: port,
        networkLocation: "/default-rack",
      })),
      storageTypes: volumes.map(() => "DISK"),
      cachedLocations: [],
      blockToken: null,
    };
  });
  const last = blocks.at(-1);
  return {
    LocatedBlocks: {
      fileLength: last ? last.startOffset + last.block.numBytes : 0,
      locatedBlocks: blocks.filter(
        ({ startOffset, block }) =>
          startOffset < offset + length && startOffset + block.numBytes > offset,
      ),
      lastLocatedBlock: last ?? null,
      isLastBlockComplete: true,
      isUnderConstruction: false,
    },
  };
}
