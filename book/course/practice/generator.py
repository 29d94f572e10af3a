"""From a seed to problems. The site's problems and a lecturer's never overlap.

A problem's digest decides whose it may be: a third are the site's, and the rest are private.
"""

import importlib
import itertools
from collections.abc import Iterator
from dataclasses import replace

from .draws import Draw
from .problem import Kind, Problem

KINDS = (
    *("model", "paths", "classes", "hitting", "powers", "differences", "stationary", "balance"),
    *("generating", "branching", "martingales", "poisson", "generators"),
)
ON_THE_SITE = 48  # of each kind
TRIES = 20_000


def kind_named(name: str) -> Kind:
    if name not in KINDS:
        raise ValueError(
            f"There is no kind of problem called {name!r}. Choose from: {' '.join(KINDS)}."
        )
    kind: Kind = importlib.import_module(f".kinds.{name}", __package__).KIND
    return kind


def is_public(problem: Problem) -> bool:
    return int(problem.digest, 16) % 3 == 0


def problems(name: str, level: int, seed: str | None) -> Iterator[Problem]:
    """Different problems, taking the level's variants in turn. With no seed they are the site's."""
    variants = kind_named(name).levels[level - 1]
    key = ("site",) if seed is None else ("private", seed)
    first = Draw(*key, name, level).integer(0, len(variants) - 1)
    seen = set()
    for count in itertools.count():
        variant = variants[(first + count) % len(variants)]
        for attempt in range(TRIES):
            if found := variant(Draw(*key, name, level, count, attempt)):
                found = replace(found, variant=variant.__name__)
                if is_public(found) == (seed is None) and found.digest not in seen:
                    break
        else:
            raise ValueError(f"The {name} problems of level {level} have run out. Ask for fewer.")
        seen.add(found.digest)
        yield found


def problems_up_to(lesson: int, name: str, level: int, seed: str) -> Iterator[Problem]:
    """A seed's problems, less those that need a lesson after this one."""
    kind = kind_named(name)
    if lesson < kind.lesson:
        raise ValueError(
            f"Every {name} problem needs lesson {kind.lesson}, which comes after lesson {lesson}. "
            "Choose another kind, or a later lesson."
        )
    return (each for each in problems(name, level, seed) if kind.lesson_of(each) <= lesson)


def for_site(name: str) -> list[list[Problem]]:
    """The site's problems of one kind, level by level."""
    levels = range(1, len(kind_named(name).levels) + 1)
    return [
        [*itertools.islice(problems(name, k, None), ON_THE_SITE // len(levels))] for k in levels
    ]
