"""Which row of a gradebook is which student? An ID decides, unless the name contradicts it."""

import re
from typing import NamedTuple

from ..issuing.key import Entry
from ..issuing.key_checks import LOST
from ..issuing.names import same_name, words
from ..marking.scripts import Script
from ..roster.platforms import ID_HEADING, IDENTIFIER, NO_IDENTIFIER, PRETEND, SUMMARY, bare
from ..roster.rows import squeezed
from .exports import Export

NAME = re.compile(r"(first|last|full|sur|given|family)?names?|student")
FROM_ANOTHER = "their notebook came from another row's account"


class Person(NamedTuple):
    """What one row says of its student. `account` is as hand-ins give it, if the export has it."""

    label: str
    name: list[str]
    ids: set[str]
    account: str


class Matches(NamedTuple):
    rows: dict[int, int]  # each student's place in the key, and then their row, if that is sure
    doubts: dict[int, str]  # by place in the key
    strangers: list[str]


def _plain(id: str) -> str:
    return bare(id.strip().lstrip("'")).casefold().lstrip("0")


def _of_another_kind(column: list[str], entries: list[Entry]) -> set[str]:
    """In a column of student numbers, a number that is only somebody's platform ID is chance."""
    cells = set(map(_plain, column))
    kinds = [{_plain(entry.id) for entry in entries}, {_plain(entry.number) for entry in entries}]
    lesser, greater = sorted(kinds, key=lambda kind: len(kind & cells))
    return lesser - greater if len(lesser & cells) < len(greater & cells) else set()


def _account(export: Export, row: list[str]) -> str:
    """What the names of this student's hand-ins hold, in Canvas or Blackboard."""
    username, id, section = map(export.place_of, ("username", "id", "section"))
    if export.is_blackboard and username is not None:
        return f"Blackboard {row[username].strip()}"
    return "" if id is None or section is None else f"Canvas {bare(row[id].strip())}"


def _people(export: Export, marks: int, entries: list[Entry]) -> dict[int, Person]:
    """The rows that are people. In another language, names and IDs are known by their looks."""
    headings = list(map(squeezed, export.header))
    is_worksheet = export.is_worksheet
    named = [k for k, heading in enumerate(headings) if NAME.fullmatch(heading)]
    rows = {
        r: row
        for r, row in enumerate(export.rows)
        if (row[0].strip() or row[1].strip())
        and not SUMMARY.fullmatch(row[0].strip())
        and not any(PRETEND.fullmatch(row[k].strip()) for k in named)
    }
    identifying = []
    for k, heading in enumerate(headings):
        cells = [row[k].strip() for row in rows.values() if row[k].strip()]
        seems_so = ID_HEADING.search(heading) or all(map(IDENTIFIER.fullmatch, cells))
        is_other = k == marks or k in named or (is_worksheet and k == 0)
        is_an_item = re.search(r"[)\]>]$|\|\d+$| Grade$", export.header[k].strip())
        if seems_so and not (is_other or is_an_item or NO_IDENTIFIER.search(heading)):
            identifying.append(k)
    if not named and export.place_of("endoflineindicator") is None:
        named = [k for k in ([1] if is_worksheet else [0, 1]) if k not in [*identifying, marks]]
        known = {word for entry in entries for word in words(entry.name)}
        named = [k for k in named if any(known & {*words(row[k])} for row in rows.values())]
    misleading = {
        k: _of_another_kind([row[k] for row in rows.values()], entries) for k in identifying
    }
    people = {}
    for r, row in rows.items():
        name = " ".join(row[k].strip() for k in named).strip()
        ids = {_plain(row[k]) for k in identifying if _plain(row[k]) not in misleading[k]} - {""}
        participant = re.sub(r"\D", "", row[0]) if is_worksheet else ""
        is_hidden = is_worksheet and participant in words(name)  # under anonymous marking
        account = f"Moodle {participant}" if is_worksheet else _account(export, row)
        people[r] = Person(name or row[0], [] if is_hidden else words(name), ids, account)
    return people


def _ids(entry: Entry) -> set[str]:
    """A username is usually the first part of an address."""
    given = [id for id in (entry.id, entry.number, *entry.other_ids) if id != entry.code]
    return {_plain(form) for id in given for form in (id, id.partition("@")[0])} - {""}


def _doubt_of_sender(
    script: Script, person: Person, scripts: list[Script], people: list[Person]
) -> str:
    """A hand-in that was known only by a name and its board may be somebody's copy."""
    if not script.marked:
        return ""
    claim = script.marked.claim
    platform, _, account = claim.account.partition(" ")
    row_platform, _, own = person.account.partition(" ")
    if platform == row_platform == "Blackboard":  # there the assignment's title comes first
        is_own = account.casefold().endswith(f"_{own.casefold()}")
        return "" if is_own else FROM_ANOTHER
    if platform == row_platform and account.isdigit():  # and so not anonymous
        return "" if account == own else FROM_ANOTHER
    if platform not in ("Moodle", "Canvas", "Brightspace"):
        return ""
    if claim.note:
        return "their notebook was sent under another name"
    name = sorted(words(script.entry.name))
    namesakes = sum(same_name(each.entry.name, script.entry.name) for each in scripts)
    rows = sum(sorted(each.name) == name for each in people)
    # Even if each board came in once, namesakes may have been handed each other's.
    return "their notebook may have been sent by a namesake" if max(namesakes, rows) > 1 else ""


def _may_be(person: Person, entry: Entry) -> bool:
    """A name may have been shortened or changed in part, so one word in common will do."""
    can_tell = person.name and entry.name != entry.id and LOST not in entry.name
    return not can_tell or bool({*person.name} & {*words(entry.name)})


def match(export: Export, marks: int, scripts: list[Script]) -> Matches:
    entries = [script.entry for script in scripts]
    ids = list(map(_ids, entries))
    accounts = [script.marked.claim.account if script.marked else "" for script in scripts]
    people = _people(export, marks, entries)
    # If no row has any of the key's IDs, the two use different kinds, and only names are left.
    ids_agree = any(person.ids & each for person in people.values() for each in ids)

    found: dict[int, list[int]] = {}
    doubts: dict[int, str] = {}
    strangers = []
    for r, person in people.items():
        by_id = [k for k, each in enumerate(ids) if each & person.ids]
        by_name = [
            k
            for k, entry in enumerate(entries)
            if person.name and sorted(words(entry.name)) == sorted(person.name)
        ]
        sent = [k for k, account in enumerate(accounts) if account and account == person.account]
        fitting = [k for k in by_id if _may_be(person, entries[k])]
        if by_id and by_name:  # a namesake of one student with the ID of another fits neither
            fitting = [k for k in by_id if k in by_name]
        elif len(fitting) > 1:
            most = max(len(ids[k] & person.ids) for k in fitting)
            fitting = [k for k in fitting if len(ids[k] & person.ids) == most]
        if not by_id:
            fitting = [k for k in by_name if not (ids_agree and ids[k] and person.ids)]
            if sent and (sent[0] in fitting or not (person.name or (ids_agree and person.ids))):
                fitting = sent
        if len(fitting) == 1 and sent in ([], fitting):
            found.setdefault(fitting[0], []).append(r)
        elif suspects := {*by_id, *fitting, *sent} | {k for k in by_name if by_id}:
            doubts |= dict.fromkeys(suspects, f"it is not clear whose row {person.label!r} is")
        else:
            strangers.append(person.label)

    for k, theirs in found.items():
        if len(theirs) > 1:
            doubts[k] = f"{len(theirs)} rows of the export may be theirs"
        elif doubt := _doubt_of_sender(scripts[k], people[theirs[0]], scripts, [*people.values()]):
            doubts[k] = doubt
    rows = {k: theirs[0] for k, theirs in found.items() if k not in doubts}
    return Matches(rows, doubts, strangers)
