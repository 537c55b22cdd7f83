"""`make bench`: every figure of docs/performance.md but the class on a hub, as Markdown."""

from benchmarks import book, frames, latency, lectures, memory, playground, scale, startup, steady

for part in (steady, latency, frames, startup, lectures, scale, memory, book, playground):
    part.main()
    print(flush=True)
