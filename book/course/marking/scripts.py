"""A student's mark, from all that they may have handed in.

Of several hand-ins, the latest by the platform's dates is marked. Where that leaves a choice of
sender, attempt or answer, and the choice would change the mark, there is no total.
"""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from ..issuing.key import Entry, Key
from .attempts import Attempt, attempt
from .handins import NO_NOTEBOOK, TOO_DEEP, TOO_LARGE
from .owners import Claim, Register
from .senders import Senders
from .verdicts import BLANK, FULL, RIGHT, WRONG
from .work import Work

UNKNOWN = "not known"
NOT_THEIRS = ("Nothing, if that is not theirs", "0")


class Script(NamedTuple):
    """A student's row. Notes and choices are for the lecturer, since they may name classmates."""

    entry: Entry
    marked: Attempt | None  # None if nothing could be marked, or if the mark is in doubt
    marks: list[float | None]  # None for a question whose mark is in doubt
    choices: list[tuple[str, str]]  # if the total is in doubt, each choice and what it would earn
    notes: list[str]
    read: list[Attempt]  # every notebook of theirs, marked or not
    other_files: list[Work]

    @property
    def sent_anything(self) -> bool:
        return bool(self.read or self.other_files)

    @property
    def total(self) -> float | None:
        return None if self.choices else float(sum(mark or 0 for mark in self.marks))

    @property
    def why_no_mark(self) -> str:
        """Why the total must not go to the platform, if it must not."""
        if self.choices or (self.marked and self.marked.claim.doubt):
            return "their mark is for you to decide"
        if not self.marked:
            return (
                "no notebook of theirs could be marked"
                if self.sent_anything
                else "they sent nothing"
            )
        return "their notebook records no answers" if self.marked.verdicts == {BLANK} else ""

    @property
    def slips(self) -> list[str]:
        if self.marked is None or self.marked.verdicts == {BLANK}:
            return []
        named = enumerate((choices[0].verdict for choices in self.marked.choices), 1)
        return [f"Q{n}: {verdict.name}" for n, verdict in named if verdict not in (RIGHT, WRONG)]

    def in_doubt(self, why: str) -> "Script":
        """This row with no total, since the notebook that was marked may not be theirs."""
        if self.marked is None:
            return self
        choices = [(f"{self.marked.path}, which {why}", _span(*self.marked.totals)), NOT_THEIRS]
        return self._replace(marked=None, marks=[None] * len(self.marks), choices=choices)


class Marking(NamedTuple):
    """`strays` has a remark on each file that is nobody's, and `remarks` those on the class."""

    scripts: list[Script]
    strays: list[str]
    remarks: list[str]


def mark_class(key: Key, works: list[Work], senders: Senders) -> Marking:
    register = Register(key.entries)
    claims = register.claims(works, senders)
    _refuse_a_key_for_other_notebooks(claims, register)
    sent: list[list[Claim]] = [[] for _ in key.entries]
    strays = []
    named = {k for c in claims if c.is_named and not c.doubt for k in c.students & c.holders}
    for claim in claims:
        path, problem = claim.work.path, claim.work.problem
        # A doubtful copy of a board does not unsettle a mark whose own hand-in is known.
        if claim.doubt and not claim.is_named and claim.students <= named:
            if claim.suspect is None:
                strays.append(f"{path} {claim.doubt}")
                continue
            claim = claim._replace(students=frozenset([claim.suspect]), doubt="")
        for place in claim.students:
            sent[place].append(claim)
        if not claim.students and PurePosixPath(path).name != "index.html":  # Brightspace's own
            strays.append(f"{path} {problem or 'has no board or name from this key'}")

    scripts = [_script(key, place, own, register) for place, own in enumerate(sent)]
    for script, own in zip(scripts, sent, strict=True):
        for other, theirs in zip(key.entries, sent, strict=True):
            accounts = {claim.account or claim.work.path for claim in own}
            if len(accounts) > 1 and not theirs and other.name == script.entry.name:
                script.notes.append(f"one of these files may be from the namesake {other.label}")
    remarks = []
    if any(claim.unknown_account for claim in claims):
        remarks.append(
            "The key has no usernames, so some hand-ins were known by their boards alone. To check "
            "their senders, make the key again from a list that has them, with the same seed."
        )
    return Marking(scripts, strays, remarks)


def _refuse_a_key_for_other_notebooks(claims: list[Claim], register: Register) -> None:
    """Each notebook was issued with a name beside its board, and the key must pair them alike."""
    pairs = [(register.issued_to(claim.work), claim.holders) for claim in claims]
    agree = [bool(names & holders) for names, holders in pairs if names and holders]
    if agree.count(False) > max(1, agree.count(True)):
        raise ValueError(
            "Most notebooks were issued with one Name, and hold the Board that the key gives to "
            "another. Its columns may have been sorted apart. Use the key as it was written, or "
            "make it again, with the same list, seed and options."
        )


def _script(key: Key, place: int, claims: list[Claim], register: Register) -> Script:
    entry = key.entries[place]
    read = [attempt(claim, key, place) for claim in claims if not claim.work.problem]
    own = _own_attempts(read, place, register)
    latest = [each for each in own if not _is_superseded(each.claim, own)]
    # An undated notebook with no answers, beside one that has some, is no attempt.
    latest = [each for each in latest if each.claim.work.has_answers] or latest
    notes = list(_notes(key, place, claims, read, own, latest))

    marks = [{m for each in latest for m in each.marks[k]} or {0.0} for k in range(len(key.tasks))]
    totals = {total for each in latest for total in each.totals}
    may_be_none = all(each.claim.doubt for each in latest)
    if may_be_none:
        totals.add(0.0)
        marks = [each | {0.0} for each in marks]
    unread = [claim for claim in claims if _may_be_the_attempt(claim, own)]
    if totals == {FULL * len(key.tasks)}:  # no file that cannot be read could earn more
        notes += [f"{c.work.path} was sent later" for c in unread if c.work.problem == NO_NOTEBOOK]
        unread = [claim for claim in unread if claim.when and claim.work.problem != NO_NOTEBOOK]
    others = [claim.work for claim in claims if claim.work.problem]
    is_open = bool(unread) or not all(each.fits for each in latest)
    if len(totals) > 1 or is_open:
        choices = [choice for each in latest for choice in _choices(each, len(latest) > 1)]
        for work in (claim.work for claim in unread):
            why = work.problem or "was sent later, and is not their own assignment"
            choices.append((f"{work.path}, which {why}", UNKNOWN if work.problem else "0"))
        choices += [NOT_THEIRS] if latest and may_be_none else []
        settled = [None if len(each) > 1 or is_open else min(each) for each in marks]
        return Script(entry, None, settled, choices, notes, read, others)
    if not latest:
        return Script(entry, None, [0.0] * len(marks), [], notes or ["missing"], read, others)

    marked = max(latest, key=lambda each: sum(c[0].given is not None for c in each.choices))
    if unmarked := [each for each in own if each is not marked]:
        rest = ", ".join(f"{each.path} (worth {_span(*each.totals)})" for each in unmarked)
        notes.insert(0, f"handed in more than once: marked {marked.path}, and not {rest}")
    return Script(
        entry, marked, [float(min(each)) for each in marked.marks], [], notes, read, others
    )


def _own_attempts(read: list[Attempt], place: int, register: Register) -> list[Attempt]:
    """The notebooks that may be this student's own work on this assignment."""
    sure = [each for each in read if place in each.claim.holders and not each.misfit]

    def may_be_own(each: Attempt) -> bool:
        claim = each.claim
        if each in sure or RIGHT in each.verdicts:
            return True
        if not each.misfit:  # the cell that made the board is gone
            return claim.work.has_answers or not sure
        # With their own name over a classmate's board, it may be the key that is wrong.
        is_a_copy = claim.holders and place not in claim.holders | register.issued_to(claim.work)
        return claim.work.has_answers and not sure and not is_a_copy

    return list(filter(may_be_own, read))


def _is_superseded(claim: Claim, attempts: list[Attempt]) -> bool:
    """Whether the same sender handed in one of these later."""
    later = (each.claim for each in attempts if each.claim.account == claim.account)
    return any(claim.when and other.when and other.when > claim.when for other in later)


def _may_be_the_attempt(claim: Claim, own: list[Attempt]) -> bool:
    """Whether this file, which cannot be marked, may be the one that should count."""
    problem = claim.work.problem
    if any(each.claim is claim for each in own) or _is_superseded(claim, own):
        return False
    if not own:
        return problem in (TOO_LARGE, TOO_DEEP)
    dates = [each.claim.when for each in own if each.claim.account == claim.account]
    is_later = bool(dates) and all(claim.when and when and when < claim.when for when in dates)
    return is_later or problem not in ("", NO_NOTEBOOK)


def _choices(attempt: Attempt, one_of_several: bool) -> Iterator[tuple[str, str]]:
    """Each way to mark this notebook, and the total that it would give."""
    least, most = attempt.totals
    why = "" if attempt.fits else attempt.misfit
    why = " and ".join(filter(None, [attempt.claim.doubt, why]))
    if why or one_of_several or least == most:
        by_key = "" if attempt.fits else " by this key"
        yield attempt.path + (f", which {why}" if why else ""), _span(least, most) + by_key
    for number, (choices, marks) in enumerate(zip(attempt.choices, attempt.marks, strict=True), 1):
        for given, verdict, where in choices if len(marks) > 1 else []:
            taken = "no answer" if given is None else f"{given:.8g} ({where})"
            file = f" of {attempt.path}" if one_of_several else ""
            earns = _span(least - min(marks) + verdict.mark, most - max(marks) + verdict.mark)
            yield f"Question {number}{file}: {taken}", earns


def _span(least: float, most: float) -> str:
    return f"{least:g}" if least == most else f"{least:g} to {most:g}"


def _notes(
    key: Key,
    place: int,
    claims: list[Claim],
    read: list[Attempt],
    own: list[Attempt],
    latest: list[Attempt],
) -> Iterator[str]:
    for claim in claims:
        # Beside a good notebook, a PDF or a picture is no news.
        if claim.work.problem and not (own and claim.work.problem == NO_NOTEBOOK):
            yield f"{claim.work.path} {claim.work.problem}"
    for each in read:
        claim = each.claim
        yield from (f"{each.path} {words}" for words in (each.misfit, claim.note) if words)
        if place in claim.holders and len(claim.holders) > 1:
            other = key.entries[min(claim.holders - {place})]
            yield f"{each.path} also holds someone else's board: {other.label}"
    for each in latest:
        if not each.claim.holders and not each.misfit:
            yield f"{each.path} shows no board, and was marked for the student's own"
        if not each.claim.work.has_answers:
            yield f"no answers are recorded in {each.path}"
        if each.claim.work.was_returned:
            yield f"{each.path} holds earlier feedback, which gave the answers"
        yield from each.notes
