"""Reads lines of job, input and output, runs each as SQL, and prints "done"."""

import os
import sys

import duckdb

LINES = "read_csv($input, columns={'line': 'text'}, delim='\x01', quote='', escape='', header=false, auto_detect=false)"
QUERIES = {
    "wordcount": f"""select word, count(*) from (select unnest(string_split(replace(line, chr(9), ' '), ' ')) word
        from {LINES}) where word != '' group by word order by word""",
    "sort": f"select line[:10] k, line[11:] from {LINES} order by k",
    "sum": """select customer, sum(amount) from read_csv($input, header=false,
        columns={'customer': 'text', 'day': 'text', 'amount': 'bigint'}) group by customer order by customer""",
}

for order in sys.stdin:
    name, source, output = order.rstrip("\n").split("\t")
    os.mkdir(output)
    copy = f"copy ({QUERIES[name]}) to $output (format csv, delimiter '\t', header false, quote '', escape '')"
    duckdb.execute(copy, {"input": source, "output": os.path.join(output, "part-00000")})
    print("done", flush=True)
