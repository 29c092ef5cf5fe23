import { ERROR_KINDS, HowdahError, type ErrorKind } from "./errors.ts";

/** The body of every HTTP error, in Hadoop's form. */
export interface RemoteExceptionBody {
  RemoteException: { exception: string; javaClassName: string; message: string };
}

export function toRemoteException(error: HowdahError): RemoteExceptionBody {
  const { javaClassName } = ERROR_KINDS[error.kind];
  const exception = javaClassName.slice(javaClassName.lastIndexOf(".") + 1);
  return { RemoteException: { exception, javaClassName, message: error.message } };
}

/** Turns an error response, from Howdah, Hadoop or a proxy between, back into an error. */
export function fromErrorResponse(status: number, body: string): HowdahError {
  const remote = parseRemoteException(body);
  if (!remote) return new HowdahError("io", `The server answered with HTTP status ${status}.`);
  const kinds = Object.keys(ERROR_KINDS) as ErrorKind[];
  const kind = kinds.find((each) => ERROR_KINDS[each].javaClassName === remote.javaClassName);
  return new HowdahError(kind ?? "io", remote.message);
}

function parseRemoteException(body: string): RemoteExceptionBody["RemoteException"] | undefined {
  try {
    return (JSON.parse(body) as Partial<RemoteExceptionBody>).RemoteException;
  } catch {
    return undefined;
  }
}
