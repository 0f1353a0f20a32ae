"""The memory of one work-item, on which the generator and the host agree."""

WORDS = 32
"""In `out`, for the idioms and the results."""
ARENA_BYTES = 384
"""Once in `reals` and twice in `pool`. It is also the size of `fixed`, which all read."""
