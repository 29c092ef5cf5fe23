interface ErrorKindInfo {
  /** The HTTP status that Hadoop answers with. */
  readonly status: number;
  readonly javaClassName: string;
}

/** Every failure that Howdah reports on purpose, with the exception that Hadoop would throw. */
export const ERROR_KINDS = {
  illegalArgument: { status: 400, javaClassName: "java.lang.IllegalArgumentException" },
  invalidPath: { status: 400, javaClassName: "org.apache.hadoop.fs.InvalidPathException" },
  unsupported: { status: 400, javaClassName: "java.lang.UnsupportedOperationException" },
  badRequest: { status: 400, javaClassName: "org.apache.hadoop.yarn.webapp.BadRequestException" },
  invalidJob: { status: 400, javaClassName: "org.apache.hadoop.mapred.InvalidJobConfException" },
  invalidInput: {
    status: 400,
    javaClassName: "org.apache.hadoop.mapreduce.lib.input.InvalidInputException",
  },
  unauthenticated: { status: 401, javaClassName: "java.lang.SecurityException" },
  accessDenied: { status: 403, javaClassName: "org.apache.hadoop.security.AccessControlException" },
  alreadyExists: { status: 403, javaClassName: "org.apache.hadoop.fs.FileAlreadyExistsException" },
  notEmpty: { status: 403, javaClassName: "org.apache.hadoop.fs.PathIsNotEmptyDirectoryException" },
  parentNotDirectory: {
    status: 403,
    javaClassName: "org.apache.hadoop.fs.ParentNotDirectoryException",
  },
  corruptData: { status: 403, javaClassName: "org.apache.hadoop.fs.ChecksumException" },
  io: { status: 403, javaClassName: "java.io.IOException" },
  fileNotFound: { status: 404, javaClassName: "java.io.FileNotFoundException" },
  notFound: { status: 404, javaClassName: "org.apache.hadoop.yarn.webapp.NotFoundException" },
  internal: { status: 500, javaClassName: "java.lang.RuntimeException" },
} as const satisfies Record<string, ErrorKindInfo>;

export type ErrorKind = keyof typeof ERROR_KINDS;

/** A failure whose message is written for the user: the cause, then the next step. */
export class HowdahError extends Error {
  override readonly name: string = "HowdahError";
  readonly kind: ErrorKind;

  constructor(kind: ErrorKind, message: string, options?: ErrorOptions) {
    super(message, options);
    this.kind = kind;
  }
}

export function isErrorKind(error: unknown, ...kinds: ErrorKind[]): error is HowdahError {
  return error instanceof HowdahError && kinds.includes(error.kind);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
