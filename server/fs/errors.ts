import { HowdahError } from "../../shared/errors.ts";

// Clients match on some of Hadoop's wording, so every kind of file system takes it from here.

export function fileNotFound(path: string): HowdahError {
  return new HowdahError("fileNotFound", `File does not exist: ${path}`);
}

export function notAFile(path: string): HowdahError {
  return new HowdahError("fileNotFound", `Path is not a file: ${path}`);
}

export function alreadyExists(path: string): HowdahError {
  return new HowdahError("alreadyExists", `${path} already exists`);
}

export function parentNotDirectory(path: string): HowdahError {
  return new HowdahError("parentNotDirectory", `Parent path is not a directory: ${path}`);
}

export function notEmpty(path: string): HowdahError {
  return new HowdahError("notEmpty", `\`${path} is non empty': Directory is not empty`);
}

export function outputExists(path: string): HowdahError {
  return new HowdahError(
    "alreadyExists",
    `Output directory ${path} already exists. Delete it, or choose another.`,
  );
}

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
