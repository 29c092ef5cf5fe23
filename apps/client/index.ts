export { findServer } from "./connection.ts";
