import { defineJob } from "howdah";
import { addUp } from "./add-up.ts";
import stock from "./sum.ts";

export default defineJob({ ...stock, combine: addUp, reduce: addUp });
