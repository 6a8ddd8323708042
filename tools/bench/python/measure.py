"""Prints the time of each call into the module of calls.ks, the best of many short runs."""

import timeit

import calls
import numpy

NAMES = {**vars(calls), "short": numpy.ones(4), "long": numpy.ones(10**7), "matrix": numpy.ones((100, 100))}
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
COUNT = 500

for call in CALLS:
    seconds = min(timeit.repeat(call, globals=NAMES, number=COUNT, repeat=500))
    print(f"{call:26}{seconds / COUNT * 1e6:5.2f} microseconds")
