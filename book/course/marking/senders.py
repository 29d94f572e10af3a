"""What a platform says of a hand-in: who sent it, and when. Students cannot alter this."""

import re
from collections.abc import Mapping
from datetime import datetime
from pathlib import PurePosixPath
from typing import NamedTuple

import yaml
from bs4 import BeautifulSoup

GRADESCOPE = "submission_metadata.yml"
IDS = (":sid", ":email")
MOODLE = re.compile(r"(.*?)_(\d+)_assignsubmission_")
BRIGHTSPACE = re.compile(r"(\d+)-\d+ ?- ?(.+?) ?- ((?=[^-]*\d{4})[^-]*?\d[^-]*?)(?: - |$)")
CANVAS = re.compile(r"([^_\d]*)_(?:(?i:late)_)?(\d+)_\d+_")
ANONYMOUS = re.compile(r"(?:(?i:late)_)?anon_([^_]+)_\d+_")  # in Canvas
BLACKBOARD = re.compile(r"(.+?)_attempt_(\d{4}(?:-\d\d){5})")
RECEIPT_FIELD = re.compile(r"(?ms)^(?:Submission Field|Comments):\s*(.*?)(?=^Comments:|^Files:|\Z)")
NOTHING_TYPED = re.compile(r"There (is|are) no student ")
BRIGHTSPACE_DATES = [
    f"{day} {time}"
    for day in ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y")
    for time in ("%I%M %p", "%H%M")
]


class Person(NamedTuple):
    name: str = ""
    ids: tuple[str, ...] = ()


class Sender(NamedTuple):
    """`account` is the same for all of one sender's files. Several people may be a group."""

    platform: str
    account: str
    people: tuple[Person, ...]
    when: datetime | None = None


def is_record(path: str) -> bool:
    """Whether the platform wrote this file: Gradescope's list, or a receipt from Blackboard."""
    name = PurePosixPath(path).name
    return name == GRADESCOPE or bool(re.fullmatch(rf"{BLACKBOARD.pattern}\.txt", name))


def is_typed(path: str) -> bool:
    """Whether this file may hold words that a student typed into the platform."""
    return path.endswith(("onlinetext.html", "_text.html")) or (
        is_record(path) and path.endswith(".txt")
    )


def typed_in(path: str, data: bytes) -> str:
    """Those words: a text entry in Moodle or Canvas, or a comment on Blackboard's receipt."""
    if path.endswith(".html"):
        return BeautifulSoup(data, "html.parser").get_text(" ", strip=True)
    fields = RECEIPT_FIELD.findall(data.decode(errors="replace").replace("\r", ""))
    return "\n".join(text.strip() for text in fields if not NOTHING_TYPED.match(text)).strip()


class Senders:
    """The senders of a folder of hand-ins, given the bytes of each record in it."""

    def __init__(self, records: Mapping[str, bytes]) -> None:
        self._listed: dict[PurePosixPath, Sender] = {}
        self._receipts: dict[str, str] = {}
        for path, data in records.items():
            folder, name = PurePosixPath(path).parent, PurePosixPath(path).name
            if receipt := BLACKBOARD.match(name):
                if named := re.search(r"\A\W*Name: (.+) \(", data.decode(errors="replace")):
                    self._receipts[receipt[1]] = named[1]
            elif not any(re.match(r"submission_\d", part) for part in folder.parts):
                self._listed |= {folder / key: each for key, each in _submissions(path, data)}

    def of(self, path: str) -> list[Sender]:
        """Each way to read the path, from the outside in, since students name the inner parts."""
        found = []
        file = PurePosixPath(path)
        for part in [*reversed(file.parents), file]:
            if part in self._listed:
                found.append(self._listed[part])
            if moodle := MOODLE.match(part.name):
                # Under anonymous marking the name is one word, such as "Participant".
                name = moodle[1] if " " in moodle[1] else ""
                found.append(Sender("Moodle", moodle[2], (Person(name),)))
            if space := BRIGHTSPACE.match(part.name):
                found.append(Sender("Brightspace", space[1], (Person(space[2]),), _date(space[3])))
            if anonymous := ANONYMOUS.match(part.name):
                found.append(Sender("Canvas", anonymous[1], ()))
            elif canvas := CANVAS.match(part.name):
                found.append(Sender("Canvas", canvas[2], (Person(canvas[1], (canvas[2],)),)))
            if board := BLACKBOARD.match(part.name):
                # The assignment's title comes first, and either may have underscores in it.
                pieces = board[1].split("_")
                ids = tuple("_".join(pieces[k:]) for k in range(1, len(pieces)))
                person = Person(self._receipts.get(board[1], ""), ids)
                when = _parsed(board[2], ["%Y-%m-%d-%H-%M-%S"])
                found.append(Sender("Blackboard", board[1], (person,), when))
        return found


def _submissions(path: str, data: bytes) -> list[tuple[str, Sender]]:
    """Gradescope's submissions, each with the name of its folder."""
    found = []
    try:
        for folder, about in yaml.load(data, yaml.BaseLoader).items():  # all is read as text
            people = tuple(
                Person(str(one.get(":name", "")), tuple(str(one[k]) for k in IDS if k in one))
                for one in about[":submitters"]
            )
            created = re.sub(r"\.\d+| (?=[Z+-])", "", about.get(":created_at", "")).replace(
                "T", " "
            )
            when = _parsed(created, ["%Y-%m-%d %H:%M:%S%z"])
            found.append((folder, Sender("Gradescope", repr(sorted(people)), people, when)))
    except (yaml.YAMLError, AttributeError, KeyError, TypeError, RecursionError):
        raise ValueError(
            f"{path} is damaged, and only it says who sent each file. Export the submissions from "
            "Gradescope again."
        ) from None
    return found


def _date(text: str) -> datetime | None:
    """Brightspace's "Oct 9, 2026 905 AM". Padded, 105 cannot be taken for five past ten."""
    plain = " ".join(re.sub("[,:_.]", "", text).replace("Sept ", "Sep ").split())
    return _parsed(re.sub(r" (\d{3})\b", r" 0\1", plain), BRIGHTSPACE_DATES)


def _parsed(text: str, forms: list[str]) -> datetime | None:
    for form in forms:
        try:
            return datetime.strptime(text, form)
        except ValueError:
            continue
    return None
