import type { RequestHandler } from "express";
import { HowdahError } from "../../shared/errors.ts";

/** These take a body or manage share links, and change no file and no job. */
const HARMLESS =
  /^(\/cluster)?\/api\/(backup|downloads\/(zip|merged)|jobs\/preflight|jobs\/[^/]+\/shares|shares\/[^/]+)$/;

/** It stands before every route, so a new one is refused until it is listed here. */
export const refuseChanges: RequestHandler = ({ method, path }, _response, next) => {
  if (method === "GET" || method === "HEAD" || HARMLESS.test(path)) return next();
  throw new HowdahError(
    "accessDenied",
    "This server is read-only. To change files or run jobs, start it without --read-only.",
  );
};
