"""Names for the kinds of array that the package passes about."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Sparse: TypeAlias = sparse.csr_array
Matrix: TypeAlias = Floats | Sparse
Seed: TypeAlias = int | np.random.Generator | None
