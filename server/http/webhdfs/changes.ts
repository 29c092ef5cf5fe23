import { withoutTrailingSlash, type Operation } from "./call.ts";
import { append, create } from "./transfers.ts";

export const PUTS: Readonly<Record<string, Operation>> = {
  CREATE: create,
  MKDIRS: async ({ fs, path, params }) => {
    await fs.mkdirs(path, { permission: params.text("permission") });
    return { boolean: true };
  },
  RENAME: async ({ fs, path, params }) => {
    const destination = withoutTrailingSlash(params.required("destination"));
    const options = params.options("renameoptions");
    if (options.length === 0) return { boolean: await fs.rename(path, destination) };
    if (options.some((option) => !["NONE", "OVERWRITE", "TO_TRASH"].includes(option))) {
      params.refuse("renameoptions", "give NONE, OVERWRITE or TO_TRASH");
    }
    return fs.move(path, destination, { overwrite: options.includes("OVERWRITE") });
  },
  SETPERMISSION: ({ fs, path, params }) =>
    fs.setPermission(path, params.text("permission") ?? "755"),
  SETOWNER: ({ fs, path, params }) => {
    const [owner, group] = [params.text("owner"), params.text("group")];
    if (!owner && !group) params.refuse("owner", "both owner and group are empty");
    return fs.setOwner(path, { owner, group });
  },
  SETREPLICATION: async ({ fs, store, path, params }) => ({
    boolean: await fs.setReplication(
      path,
      params.integer("replication", 1) ?? store.defaults.replication,
    ),
  }),
  SETTIMES: ({ fs, path, params }) => {
    const [modificationTime, accessTime] = ["modificationtime", "accesstime"]
      .map((name) => params.integer(name, -1))
      .map((time) => (time === -1 ? undefined : time));
    return fs.setTimes(path, { modificationTime, accessTime });
  },
};

export const POSTS: Readonly<Record<string, Operation>> = {
  APPEND: append,
  CONCAT: ({ fs, path, params }) => fs.concat(path, params.required("sources").split(",")),
  TRUNCATE: async ({ fs, path, params }) => ({
    boolean: await fs.truncate(
      path,
      params.integer("newlength") ?? params.refuse("newlength", "it is missing"),
    ),
  }),
};

export const DELETES: Readonly<Record<string, Operation>> = {
  DELETE: async ({ fs, path, params }) => ({
    boolean: await fs.delete(path, { recursive: params.flag("recursive") }),
  }),
};
