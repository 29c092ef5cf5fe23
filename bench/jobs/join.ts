import { defineJob } from "howdah";

export default defineJob({
  key: "text",
  value: "text",
  map(line, ctx) {
    const fields = line.split(",");
    ctx.write(fields[0], fields.length === 2 ? `C${fields[1]}` : `S${fields[2]}`);
  },
  reduce(customer, rows, ctx) {
    let city = "";
    const amounts: string[] = [];
    for (const tagged of rows) {
      if (tagged.startsWith("C")) city = tagged.slice(1);
      else amounts.push(tagged.slice(1));
    }
    for (const amount of amounts) ctx.write(customer, [city, amount]);
  },
});
