"""Prints the time of each call into the module of calls.ks, the best of several runs."""

import timeit

SETUP = "import calls, numpy; short, long, matrix = numpy.ones(4), numpy.ones(10**7), numpy.ones((100, 100))"
CALLS = [
    "nothing()",
    "numbers(1.5, 2)",
    "numbers(x=1.5, n=2)",
    "first(short)",
    "first(long)",
    "corners(matrix, matrix)",
    "doubled(short)",
    "both(short)",
    "overloaded(short)",
]
COUNT = 20_000

for call in CALLS:
    seconds = min(timeit.repeat(f"calls.{call}", SETUP, number=COUNT, repeat=15))
    print(f"{call:26}{seconds / COUNT * 1e6:5.2f} microseconds")
