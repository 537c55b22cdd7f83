"""`make bench`: every figure of docs/performance.md but the class on a hub, as Markdown."""

from benchmarks import (
    book,
    frames,
    homework,
    latency,
    lectures,
    memory,
    playground,
    scale,
    startup,
    steady,
)

PARTS = (steady, latency, frames, startup, lectures, scale, memory, book, playground, homework)
for part in PARTS:
    part.main()
    print(flush=True)
