import { defineJob } from "howdah";
import { addUp } from "./add-up.ts";
import stock from "./wordcount.ts";

export default defineJob({ ...stock, combine: addUp, reduce: addUp });
