"""The built site as one page to print: title, contents, text, and then hints and solutions."""

from pathlib import Path
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag

from .edition import pages, parts, teaching_pages
from .templating import render

#: The chapters at the back, and the folds that each one takes.
BACK = {"Hints": ["Hint"], "Solutions": ["Solution", "What you should find", "Why"]}
#: The scripts that set the text. The others serve a screen, and would only slow the printing.
SCRIPTS = "[src*='mathjax/'], [src*='/page.js'], [src*='/documentation_options.js']"
FOR_SCREENS = ".tag_hide-input details, .headerlink, .snl-permalink, .snl-launch, .snl-next, script"


class Entry(NamedTuple):
    """What one section sends to a chapter at the back. Its title and parts are HTML."""

    id: str
    section: str
    title: str
    parts: list[str]


def _article(site: Path, name: str, stems: set[str]) -> Tag:
    """One page's text, with its folds open and its links pointing within the joined page."""
    page = BeautifulSoup((site / f"{name}.html").read_text(encoding="utf-8"), "html.parser")
    [text] = page.select("article.bd-article")
    own = Path(name).name
    for unwanted in text.select(FOR_SCREENS):
        unwanted.decompose()
    for practice in text.select(".snl-practice"):
        practice.unwrap()  # so that its solutions go to the back with the rest
    for fold in text.select("details"):
        fold["open"] = ""
    for anchor in text.select("[id]:not(marker)"):
        anchor["id"] = f"{own}--{anchor['id']}"
    for link in text.select("a[href]:not([href*='://'])"):
        address, _, fragment = str(link["href"]).partition("#")
        fragment = "" if "=" in fragment else fragment  # a chain or a game, and no heading
        if (target := Path(address).stem or own) in stems:
            link["href"] = f"#{target}--{fragment}" if fragment else f"#{target}"
        else:
            link.unwrap()  # a file on this computer
    text["id"] = own
    return text


def _title(part: Tag) -> str:
    return part.select("h1, h2, h3")[0].decode_contents()


def _taken_to_back(chapter: str, articles: list[Tag]) -> list[tuple[str, list[Entry]]]:
    """For each lesson, its title and its folds, which leave the text and leave a link behind."""
    lessons = [(text, [_entry(chapter, s) for s in text.select("section")]) for text in articles]
    return [(_title(text), list(filter(None, found))) for text, found in lessons if any(found)]


def _entry(chapter: str, section: Tag) -> Entry | None:
    folds = [
        fold
        for fold in section.select(":scope > details")
        if fold.select("summary")[0].get_text() in BACK[chapter]
    ]
    if not folds:
        return None
    entry = Entry(f"{section['id']}--{chapter}", str(section["id"]), _title(section), [])
    for fold in folds:
        link = Tag(name="a", attrs={"class": "snl-onward", "href": f"#{entry.id}"})
        name = fold.select("summary")[0].extract().get_text()
        link.string = f"{name.replace('Why', 'Answer')} at the back"
        entry.parts.append(fold.replace_with(link).decode_contents())
    if chapter == "Solutions":
        entry.parts.extend(str(code.extract()) for code in section.select(":scope > .tag_solution"))
    return entry


def joined(site: Path) -> str:
    stems = {Path(name).name for name in pages()}
    chapters = {
        caption: [_article(site, name, stems) for name in names]
        for caption, names in parts().items()
    }
    articles = [text for part in chapters.values() for text in part]
    back = {chapter: _taken_to_back(chapter, articles) for chapter in BACK}
    [welcome] = articles[0].select("h1")
    title = welcome.get_text()
    welcome.string = "Welcome"
    articles[0].select("h1 + p")[0].decompose()  # it invites the reader to roll
    board = articles[0].select(".snl-workbench")[0].extract()

    # A lesson's head, since it loads MathJax. Every page is one folder deep, so its links serve.
    lesson = site / f"{[*teaching_pages(), *pages()][0]}.html"
    [head] = BeautifulSoup(lesson.read_text(encoding="utf-8"), "html.parser").select("head")
    head.select("title")[0].string = title
    # The data-cfasync script sets the theme to "auto", which on its own has no colours.
    for script in head.select(f"script[src]:not({SCRIPTS}), script[data-cfasync]"):
        script.decompose()
    contents = {
        caption: [(text["id"], _title(text)) for text in part] for caption, part in chapters.items()
    }
    contents["At the back"] = [(chapter, chapter) for chapter in BACK]
    return render(
        "tools/templates/one_page.html",
        base=lesson.as_uri(),
        head=head.decode_contents(),
        title=title,
        board=str(board),
        contents=contents,
        articles=map(str, articles),
        back=back,
    )
