"""Whose hand-in is this? The evidence, from the strongest: the platform's word, a name or ID in
the path, the name that the notebook was issued with, and the board in it."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from os.path import commonprefix
from pathlib import PurePosixPath
from typing import NamedTuple

from ..issuing.key import Entry
from ..issuing.key_checks import LOST
from ..issuing.names import letters, plain_id, words
from .senders import Person, Sender, Senders
from .work import Work

#: Too short to stand for anybody in a file's name: it may be the 2 of "sheet 2", or a year.
SLIGHT = re.compile(r"\w{0,2}|\d{0,4}")
YEAR = re.compile(r"(19|20)\d\d")
MOST_WORDS = 8


class Claim(NamedTuple):
    """A hand-in and its owner. Students are given by their places in the key."""

    work: Work
    holders: frozenset[int]  # whose boards it holds
    students: frozenset[int]  # who may have sent it
    is_named: bool = False  # whether the platform or the path says so, and not just the contents
    doubt: str = ""  # why they may not have
    suspect: int | None = None  # a classmate who may have sent it instead
    note: str = ""
    account: str = ""
    when: datetime | None = None
    unknown_account: bool = False  # the platform gave a username, and the key has none to compare


def _turned(name: str) -> set[str]:
    """The name with any of its words first, and nothing between the words."""
    parts = words(name)
    return {"".join(parts[k:] + parts[:k]) for k in range(len(parts))}


def _aliases(entry: Entry) -> set[str]:
    ids = {letters(each) for id in _ids(entry) for each in (id, id.partition("@")[0])}
    return _turned(entry.name) | ids


def _ids(entry: Entry) -> set[str]:
    return {plain_id(id) for id in entry.known_as[1:] + (entry.id,) if id and id != entry.code}


class Register:
    """The class, looked up by anything that may stand for a student."""

    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries
        self.by_code = {entry.code: k for k, entry in enumerate(entries)}
        self.by_alias = _index(map(_aliases, entries))
        self.joined_names = {a for e in entries if " " in e.name for a in _turned(e.name)}
        self.by_id = _index(map(_ids, entries))
        self.by_mailbox = _index({id.partition("@")[0] for id in _ids(e)} for e in entries)

    def claims(self, works: list[Work], senders: Senders) -> list[Claim]:
        shared = commonprefix([work.path for work in works]) if len(works) > 1 else ""
        shared = shared[: shared.rfind("/") + 1]  # a folder that holds everything names nobody
        readings = [senders.of(work.path) for work in works]
        from_canvas = any(s.platform == "Canvas" and self._sent(s) for r in readings for s in r)
        claims = []
        for work, found in zip(works, readings, strict=True):
            sender = next((s for s in found if self._is_real(s, from_canvas)), None)
            claims.append(self._claim(work, sender, work.path.removeprefix(shared)))
        return _with_shared_accounts(claims)

    def _is_real(self, sender: Sender, from_canvas: bool) -> bool:
        """Other files have names of Canvas's form, as in hw_2026_10_final.ipynb."""
        if sender.platform != "Canvas" or not sender.people or self._sent(sender):
            return True
        return from_canvas and len(sender.people[0].name) > 5 and len(sender.account) > 1

    def _claim(self, work: Work, sender: Sender | None, path: str) -> Claim:
        holders = frozenset(k for k, entry in enumerate(self.entries) if work.holds(entry.board))
        claim = Claim(work, holders, frozenset())
        if sender is None:
            return self._by_path(claim, path)
        claim = claim._replace(account=f"{sender.platform} {sender.account}", when=sender.when)
        if students := self._sent(sender):
            return self._narrowed(claim, students, is_group=len(sender.people) > 1)

        claim = self._by_path(claim, path)
        person = sender.people[0] if sender.people else Person()
        if len(claim.students) != 1 or claim.doubt:
            return claim
        entry = self.entries[min(claim.students)]
        has_name = entry.name != entry.id and LOST not in entry.name
        if has_name and words(person.name):
            if _share_a_name(person.name, entry.name):
                return claim._replace(note=f"was sent by {person.name!r}, taken to be them")
            who = person.name
        elif sender.platform == "Blackboard" and person.ids:
            if not any(id[:1].isalpha() and "@" not in id for id in _ids(entry)):
                return claim._replace(unknown_account=True)
            who = person.ids[-1]
        else:
            return claim
        return claim._replace(is_named=False, doubt=f"was sent by {who!r}, who is not in the key")

    def _sent(self, sender: Sender) -> set[int]:
        """The students whom the platform's word fits."""
        found = set()
        for person in sender.people:
            by_name = self.by_alias.get(letters(person.name)) or self.named(person.name)
            ids = [plain_id(id) for id in person.ids if sender.platform != "Canvas" or len(id) > 2]
            matches = [
                index[id] for index in (self.by_id, self.by_mailbox) for id in ids if id in index
            ]
            by_id = matches[0] if matches else set()
            found |= by_name & by_id or by_name | by_id
        return found

    def _by_path(self, claim: Claim, path: str) -> Claim:
        codes = re.findall(r"(?<![0-9a-f])[0-9a-f]{10}", path)
        issued = {self.by_code[code] for code in codes if code in self.by_code}
        for k in issued:  # a copied file keeps its owner's name, which says nothing of its sender
            path = path.replace(PurePosixPath(self.entries[k].file).stem, "/")
        *folders, file = path.split("/")
        file = file.partition(".ipynb")[0]
        in_folders = {k for folder in folders for k in self.named(folder, surely=True)}
        hinted = self._numbered(path) | {k for part in path.split("/") for k in self.named(part)}
        if named := in_folders or self.named(file, surely=True):
            return self._narrowed(claim, named & self._numbered(path) or named)

        presumed = issued or self.issued_to(claim.work)
        if not presumed & claim.holders:
            presumed = presumed | claim.holders
        claim = self._narrowed(claim, presumed)._replace(is_named=bool(presumed & hinted))
        if len(hinted) == 1 and not hinted & claim.students:
            other = min(hinted)
            if not claim.students:
                return claim._replace(students=frozenset(hinted))
            doubt = f"may name {self.entries[other].label} as its sender"
            return claim._replace(doubt=doubt, suspect=other, is_named=False)
        return claim

    def _narrowed(self, claim: Claim, students: set[int], is_group: bool = False) -> Claim:
        """The claim of these students. The notebook may tell namesakes apart."""
        claim = claim._replace(students=frozenset(students), is_named=True)
        if len(students) < 2 or is_group:
            return claim
        owners = students & claim.holders or students
        owners = owners & self.issued_to(claim.work) or owners
        labels = " or ".join(self.entries[k].label for k in sorted(students))
        are_namesakes = len({frozenset(words(self.entries[k].name)) for k in students}) == 1
        doubt = "" if are_namesakes and len(owners) == 1 else f"may be from {labels}"
        return claim._replace(students=frozenset(owners), doubt=doubt)

    def issued_to(self, work: Work) -> set[int]:
        """The students whose name heads this notebook. Namesakes were issued with their IDs."""
        heading = work.heading
        return {k for k, e in enumerate(self.entries) if e.label == heading} or self.named(heading)

    def _numbered(self, path: str) -> set[int]:
        """The students whose IDs of three or four digits are in this path, unless as a year."""
        whole_parts = {PurePosixPath(part).stem for part in path.split("/")}
        numbers = [word for word in words(path) if re.fullmatch(r"\d{3,4}", word)]
        numbers = [word for word in numbers if word in whole_parts or not YEAR.fullmatch(word)]
        return {k for word in numbers for k in self.by_id.get(plain_id(word), ())}

    def named(self, text: str, surely: bool = False) -> set[int]:
        """The students who are mentioned. A name inside a longer name is not a mention.

        Of namesakes, one who is also mentioned by an ID is preferred. A username such as "will"
        may be an ordinary word, so it is `surely` a mention only at the end, where GitHub puts it.
        """
        parts = words(text)
        mentions = []
        start = 0
        while start < len(parts):
            for end in range(min(start + MOST_WORDS, len(parts)), start, -1):
                alias = "".join(parts[start:end])
                alias = alias.lstrip("0") if alias.isdigit() else alias
                if alias in self.by_alias and not SLIGHT.fullmatch("".join(parts[start:end])):
                    may_be_a_word = end == start + 1 < len(parts) and alias.isalpha()
                    if not (surely and may_be_a_word and alias not in self.joined_names):
                        mentions.append(self.by_alias[alias])
                    break
            start = end
        alone = {k for students in mentions if len(students) == 1 for k in students}
        return {k for students in mentions for k in students & alone or students}


def _index(keys_of_each: Iterable[set[str]]) -> dict[str, set[int]]:
    index: dict[str, set[int]] = {}
    for k, keys in enumerate(keys_of_each):
        for key in filter(None, keys):
            index.setdefault(key, set()).add(k)
    return index


def _share_a_name(sent: str, listed: str) -> bool:
    """As "Liz Bbb" and "Elizabeth Bbb" do. Canvas runs the words together."""
    joined = letters(sent)
    return any(
        len(word) > 1 and (word in words(sent) or joined.startswith(word) or joined.endswith(word))
        for word in words(listed)
    )


def _with_shared_accounts(claims: list[Claim]) -> list[Claim]:
    """One account cannot belong to two students, whatever the boards in it suggest."""
    presumed = [c for c in claims if c.account and c.students & c.holders and not c.doubt]
    owners = Counter(account for account, _ in {(c.account, c.students) for c in presumed})
    doubt = "came from an account that also sent a classmate's board"
    return [
        c._replace(doubt=doubt) if owners[c.account] > 1 and c in presumed else c for c in claims
    ]
