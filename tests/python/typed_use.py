"""What a type checker must infer for users. mypy checks this file; nothing runs it."""

import ninefold
import numpy as np
from numpy.typing import NDArray
from typing_extensions import assert_type

assert_type(ninefold.solve("." * 81).status, str)
assert_type(ninefold.rate([[0] * 9] * 9, max_er=3).er, float | None)
assert_type(ninefold.rate(["." * 81]).er, NDArray[np.float64])
assert_type(ninefold.count(np.zeros((5, 81), np.uint8), limit=2).capped, NDArray[np.bool_])
assert_type(ninefold.verify(ninefold.read("set.txt"), ["1" * 81]), ninefold.Table)
ninefold.solve("." * 81, limit=2)  # type: ignore[call-overload]
