"""A formula for an entry of the nth power: by a recurrence, or by eigenvalues."""

from ...problem import Kind
from .three_states import (
    complex_pair,
    constants_from_given_eigenvalues,
    distinct_eigenvalues,
    eigenvalues_from_the_trace,
    repeated_eigenvalue,
    zero_eigenvalue,
)
from .two_states import reduced_by_symmetry, two_state_entry, two_states_settling

KIND = Kind(
    "A formula for the nth power",
    4,
    "book/by-hand-powers",
    [
        [two_state_entry, eigenvalues_from_the_trace, constants_from_given_eigenvalues],
        [distinct_eigenvalues, zero_eigenvalue, two_states_settling],
        [complex_pair, repeated_eigenvalue, reduced_by_symmetry],
    ],
)
