import { LocalFileSystem } from "../server/fs/local/local-file-system.ts";
import { fromNativePath } from "../server/fs/local/native-path.ts";
import { TestStore } from "../server/fs/store/test-support.ts";
import { WebHdfsFileSystem } from "../server/fs/webhdfs/webhdfs-file-system.ts";
import { describeFileSystem } from "./support/file-system-contract.ts";
import { removeFolder, temporaryFolder, TestServer } from "./support/howdah.ts";

describeFileSystem("the store", async () => {
  const store = new TestStore();
  return { fs: store.fs, top: "/tmp", stop: () => store.remove() };
});

describeFileSystem("the local disk", async () => {
  const folder = temporaryFolder();
  return {
    fs: new LocalFileSystem(),
    top: fromNativePath(folder),
    stop: () => removeFolder(folder),
  };
});

describeFileSystem("WebHDFS with a token", async () => {
  const server = await TestServer.start();
  return { fs: new WebHdfsFileSystem(server), top: "/tmp", stop: () => server.stop() };
});

describeFileSystem("WebHDFS with redirects", async () => {
  const server = await TestServer.start("--auth", "simple");
  return {
    fs: new WebHdfsFileSystem({ url: server.url, user: "ada" }),
    top: "/tmp",
    stop: () => server.stop(),
  };
});
