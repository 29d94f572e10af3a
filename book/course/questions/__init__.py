"""The bank of questions. A lecturer's file of their own imports `question` from here."""

import difflib
from collections.abc import Sequence
from pathlib import Path

from . import long_run, memory, on_paper, second_half, squares, standard
from .own import question as question
from .own import read_bank
from .task import Task

STANDARD = standard.TASKS
BANK = sorted(
    [
        task
        for part in (standard, squares, memory, long_run, second_half, on_paper)
        for task in part.TASKS
    ],
    key=lambda task: task.lesson,
)


def own_questions(path: Path | None) -> list[Task]:
    return [] if path is None else read_bank(path)


def catalogue(own: Sequence[Task] = ()) -> str:
    """Each question's lesson and title. A star marks the standard five."""
    lines = [
        f"{task.lesson:>6}  {task.title}{' *' * (task in STANDARD)}{' (yours)' * (task in own)}"
        for task in sorted([*BANK, *own], key=lambda task: task.lesson)
    ]
    return "\n".join(["Lesson  Question", *lines, "", "* is set when no choice is made."])


def _titled(title: str, own: Sequence[Task]) -> Task:
    known = {name.casefold(): t for t in [*BANK, *own] for name in (t.heading, t.title)}
    wanted = " ".join(title.split()).casefold()
    if wanted not in known:
        near = difflib.get_close_matches(wanted, known, 1)
        raise ValueError(
            f"There is no question called {title!r}. "
            + (f"Did you mean {known[near[0]].title!r}? " if near else "")
            + "Put each title in quotes. --list names them all, and --bank adds yours."
        )
    task = known[wanted]
    if task in own and any(wanted == each.title.casefold() for each in BANK):
        raise ValueError(
            f"Both you and the book have a question called {title!r}. For yours, ask for "
            f"{task.heading!r}. For the book's, give yours another title."
        )
    return task


def chosen(
    lessons: Sequence[int], titles: Sequence[str] = (), own: Sequence[Task] = ()
) -> list[Task]:
    """The questions named, and then all on these lessons. With neither, the five and one's own."""
    covered = sorted({task.lesson for task in [*BANK, *own]})
    for lesson in lessons:
        if lesson not in covered:
            raise ValueError(
                f"There is no question on lesson {lesson}. "
                f"Choose from {', '.join(map(str, covered))}."
            )
    tasks = [_titled(title, own) for title in titles]
    tasks += [task for task in [*BANK, *own] if task.lesson in lessons]
    return list(dict.fromkeys(tasks)) or [*STANDARD, *own]
