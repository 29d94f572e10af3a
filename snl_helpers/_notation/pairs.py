"""A board as free text. Every number must be the size or one end of a jump.

The words before a run of numbers say what it is: a size, some starts or ends to be matched with
the next run, or pairs.
"""

import re
from typing import NamedTuple

from .._base.checks import shown
from . import doubts
from .found import Found, Jump, Size, Unreadable, jump
from .tokens import LINK, Run, runs_in, with_kinds, without_asides
from .words import KINDS, OPPOSITE, PLAIN, parts, role_of

BEFORE_SIZE = re.compile(r"(?:size|squares|\bn)[\"']?\s*(?:[:=,;]|<-|is|)[\s\"']*$|Board\($", re.I)
NEXT_RECORD = re.compile(r"}[\s,]*+{")
WRAPPERS = {"c", "np", "array", "list", "dict", "tuple", "map", "int", "integer"}
COMMAS = {",", ";", "|", ""}  # a space leaves an empty gap


class Group(NamedTuple):
    """A run of pairs, or else a run whose numbers have a role and the run of their other ends."""

    run: Run
    role: str | None
    others: Run | None = None


def read(text: str) -> Found:
    runs = list(with_kinds(list(runs_in(without_asides(text)))))
    sizes, rest = without_sizes(runs)
    groups = grouped(rest)
    paired = [group.run for group in groups if group.others is None]
    named = [group.run for group in groups if group.others is not None]
    if paired and len(named) == 1 and len(named[0].numbers) == 1 and not named[0].kind:
        cause = "a lone start and end among pairs may be the first and last squares"
        raise Unreadable(named[0].line, cause)
    for group in groups:
        if group.others is None:
            _check_pairing(group.run, group.role)
            _check_neighbours(group.run, group.role)
    doubts.refuse_lookalikes(paired)
    jumps = [found for group in groups for found in jumps_of(group)]
    return Found(jumps, sizes)


def without_sizes(runs: list[Run]) -> tuple[list[Size], list[Run]]:
    """The statements of the size, and the runs that are left."""
    sizes = []
    rest = []
    for run in runs:
        alone = len(run.numbers) == 1
        follows_its_word = BEFORE_SIZE.search(run.lead[-40:]) and (alone or run.gaps[0] in ",;")
        if follows_its_word or (alone and re.match(r"[ -]square", run.after, re.I)):
            sizes.append(Size(run.line, run.numbers[0]))
            run = run._replace(numbers=run.numbers[1:], gaps=run.gaps[1:])
            run = run._replace(before="", lead="", label="")
        if run.numbers:
            rest.append(run)
    return sizes, rest


def grouped(runs: list[Run]) -> list[Group]:
    groups = []
    waiting = iter(runs)
    for run in waiting:
        role = _role(run)
        if run.linked or not role:
            groups.append(Group(run, role))
            continue
        others = next(waiting, None)
        matches = others and not others.linked and _role(others) == OPPOSITE[role]
        if not (others and matches) or NEXT_RECORD.search(others.before):
            cause = f"{shown(run.numbers)} is marked '{role}', and no '{OPPOSITE[role]}' comes next"
            raise Unreadable(run.line, cause)
        groups.append(Group(run, role, others))
    return groups


def _role(run: Run) -> str | None:
    """What the nearest word before the run says that its numbers are."""
    return role_of(parts(run.lead if run.linked else run.label)[::-1])


def jumps_of(group: Group) -> list[Jump]:
    run, role, others = group
    if others is None:
        ends = zip(run.numbers[::2], run.numbers[1::2], strict=True)
        return [jump(run.line, a, b, run.kind) for a, b in ends]
    if len(run.numbers) != len(others.numbers) or not {*run.gaps, *others.gaps} <= COMMAS:
        cause = f"the {role}s {shown(run.numbers)} do not match {shown(others.numbers)}"
        raise Unreadable(others.line, cause)
    ends = zip(run.numbers, others.numbers, strict=True)
    return [jump(others.line, a, b, others.kind, role or "start") for a, b in ends]


def _check_pairing(run: Run, role: str | None) -> None:
    """One mark must join the two ends of every pair, and one part the pairs."""
    if len(run.numbers) % 2:
        raise Unreadable(run.line, f"{shown(run.numbers)} has an odd number left over")
    within = set(run.gaps[::2])
    between = set(run.gaps[1::2])
    if run.linked:
        regular = all(map(LINK.fullmatch, within)) and all(not g.strip(",;|&.") for g in between)
    else:
        regular = len(within) == 1 and len(between) <= 1 and within | between <= COMMAS
    if not regular or role in ("end", "top", "bottom"):
        raise Unreadable(run.line, f"it is not clear how {shown(run.numbers)} pairs up")


def _check_neighbours(run: Run, role: str | None) -> None:
    """An unknown word on either side suggests that a pair is no jump, as in "ages 3-8"."""
    if re.search(r"(?:#|--|~~|/\*|!) ?$", run.lead[-3:]):
        raise Unreadable(run.line, f"{shown(run.numbers)} may be a comment")
    words = [word for word in parts(run.lead) if word not in WRAPPERS]
    numbered = re.search(r"\d[\"']? ?:\W*$", run.lead[-40:])  # a label such as L1
    assignment = r"(=|<-)[^=]*$" if run.linked else r"(=|<-)[^=]*[(\[]\s*[(\[]"
    assigned = re.search(assignment, run.lead[-80:])
    note = re.match(r"[ \t]*([^\W\d]+)\b(?![\"']? ?[:=])", run.after)
    if words and not (role or numbered or assigned or {*words[-2:]} & {*PLAIN, *KINDS}):
        unknown = words[-1]
    elif note and not {*parts(note[1])} & {*PLAIN, *KINDS, "from"}:
        unknown = note[1]
    else:
        return
    cause = f"{shown(run.numbers)} stands next to {shown(unknown)}, so it may not be a jump"
    raise Unreadable(run.line, cause)
