#!/usr/bin/env python3
import sys
from itertools import groupby

# Lines arrive sorted by key, so a word's counts stand together.
rows = (line.rstrip("\n").split("\t") for line in sys.stdin)
for word, group in groupby(rows, key=lambda row: row[0]):
    print(f"{word}\t{sum(int(count) for _, count in group)}")
