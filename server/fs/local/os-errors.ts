import { HowdahError, messageOf } from "../../../shared/errors.ts";
import {
  alreadyExists,
  errorCode,
  fileNotFound,
  notAFile,
  notEmpty,
  parentNotDirectory,
} from "../errors.ts";

/** Does `work`, and reports the operating system's errors as HDFS's, about `path`. */
export async function onPath<Result>(
  path: string,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw (error as NodeJS.ErrnoException).syscall ? translate(error, path) : error;
  }
}

function translate(error: unknown, path: string): HowdahError {
  switch (errorCode(error)) {
    case "ENOENT":
      return fileNotFound(path);
    case "EEXIST":
      return alreadyExists(path);
    case "EISDIR":
      return notAFile(path);
    case "ENOTDIR":
      return parentNotDirectory(path);
    case "ENOTEMPTY":
      return notEmpty(path);
    case "EACCES":
    case "EPERM":
      return new HowdahError("accessDenied", `Permission denied: ${path}`);
    default:
      return new HowdahError("io", `${path}: ${messageOf(error)}`, { cause: error });
  }
}
