"""Shifts, by a random amount, the addresses of all that is loaded afterwards.

Unrelated edits move code and data too, which changes timings by a percent or two. Padding turns that constant bias into
noise, which the rounds average out.
"""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from types import FunctionType

# Python's allocator has a pool of 16 KiB for each size up to 512 bytes, in steps of 16.
POOL = 16_384
SIZES = range(48, 513, 16)
BYTES_HEADER = 33

# Python keeps frames in chunks of 16 KiB, and maps and unmaps one whenever a call crosses the end of the last. One more
# local variable can so make a hot call many times slower. A frame of just over 2**17 words gets a chunk of twice that,
# whose other half then holds all the frames above it.
LARGE_FRAME = 2**17


def run_padded(seed: int, work: Callable[[], object]) -> None:
    random = Random(seed)
    kept: list[object] = [
        [b"." * (size - BYTES_HEADER) for _ in range(random.randrange(POOL // size))] for size in SIZES
    ]
    kept.append([random.random() for _ in range(random.randrange(POOL // 32))])
    # Larger blocks come from malloc. Half of them are freed again, to leave holes.
    blocks = [b"." * random.randrange(512, 4096) for _ in range(random.randrange(64, 128))]
    blocks = [block for block in blocks if random.random() < 0.5]
    # The cache of methods is laid out by the serial numbers that classes get when they are first used.
    kept.append([hasattr(type("Padding", (), {}), "name") for _ in range(random.randrange(64))])

    code = _call.__code__.replace(co_stacksize=LARGE_FRAME + random.randrange(512))
    FunctionType(code, {})(work)


def _call(work: Callable[[], object]) -> None:
    work()
