"""The built site as one page to print: title, contents, text, and then hints and solutions."""

from html import escape
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from sphinx_external_toc.parsing import parse_toc_yaml

TOC = Path(__file__).resolve().parent.parent / "_toc.yml"
SUBTITLE = "A first course, with proofs, programs and exercises"
#: The chapters at the back, and the folds that each one takes.
BACK = {"Hints": ["Hint"], "Solutions": ["Solution", "What you should find"]}
#: The scripts that set the text. The others serve a screen, and would only slow the printing.
SCRIPTS = "[src*='mathjax/'], [src*='/book.js'], [src*='/documentation_options.js']"


def parts() -> dict[str, list[str]]:
    """The pages under each caption. The welcome page has none."""
    root = parse_toc_yaml(TOC).root
    return {"": [root.docname]} | {str(part.caption): part.files() for part in root.subtrees}


def pages() -> list[str]:
    return [name for names in parts().values() for name in names]


def _parsed(html: str) -> Tag:
    return BeautifulSoup(html, "html.parser").select("*")[0]


def _article(site: Path, name: str, stems: set[str]) -> Tag:
    """One page's text, with its folds open and its links pointing within the joined page."""
    page = BeautifulSoup((site / f"{name}.html").read_text(encoding="utf-8"), "html.parser")
    [text] = page.select("article.bd-article")
    own = Path(name).name
    for unwanted in text.select(".tag_hide-input details, .headerlink, .snl-launch, script"):
        unwanted.decompose()
    for fold in text.select("details"):
        fold["open"] = ""
    for anchor in text.select("[id]"):
        anchor["id"] = f"{own}--{anchor['id']}"
    for link in text.select("a[href]:not([href*='://'])"):
        address, _, fragment = str(link["href"]).partition("#")
        if (target := Path(address).stem or own) in stems:
            link["href"] = f"#{target}--{fragment}" if fragment else f"#{target}"
        else:
            link.unwrap()  # a file on this computer
    text["id"] = own
    return text


def _title(part: Tag) -> str:
    return part.select("h1, h2, h3")[0].decode_contents()


def _taken_to_back(chapter: str, articles: list[Tag]) -> Tag:
    """A chapter made of folds, which leave the text. Each leaves a link, and links back."""
    back = _parsed(f'<article class="bd-article" id="{chapter}"><h1>{chapter}</h1></article>')
    for text in articles:
        entries = [_entry(chapter, section) for section in text.select("section")]
        if any(entries):
            back.append(_parsed(f"<h2>{_title(text)}</h2>"))
            back.extend([entry for entry in entries if entry])
    return back


def _entry(chapter: str, section: Tag) -> Tag | None:
    folds = [
        fold
        for fold in section.select(":scope > details")
        if fold.select("summary")[0].get_text() in BACK[chapter]
    ]
    if not folds:
        return None
    name = f"{section['id']}--{chapter}"
    heading = f'<h3><a href="#{section["id"]}">{_title(section)}</a></h3>'
    entry = _parsed(f'<div class="snl-back" id="{name}">{heading}</div>')
    for fold in folds:
        label = fold.select("summary")[0].extract().get_text()
        fold.insert_before(_parsed(f'<a class="snl-onward" href="#{name}">{label} at the back</a>'))
        entry.append(fold)
        fold.unwrap()
    if chapter == "Solutions":
        entry.extend(section.select(":scope > .tag_solution"))
    return entry


def _contents(chapters: dict[str, list[Tag]]) -> str:
    """Each line ends in a gap, for a page number that is known only after printing."""
    html = '<article class="bd-article snl-contents"><h1>Contents</h1>'
    for caption, articles in chapters.items():
        if caption:
            html += f"<h2>{escape(caption)}</h2>"
        for text in articles:
            html += f'<p><a href="#{text["id"]}">{_title(text)}</a><i></i><span></span></p>'
    return f"{html}</article>"


def joined(site: Path) -> str:
    stems = {Path(name).name for name in pages()}
    chapters = {
        caption: [_article(site, name, stems) for name in names]
        for caption, names in parts().items()
    }
    articles = [text for part in chapters.values() for text in part]
    chapters["At the back"] = [_taken_to_back(chapter, articles) for chapter in BACK]
    [welcome] = articles[0].select("h1")
    title = welcome.get_text()
    welcome.string = "Welcome"
    articles[0].select("h1 + p")[0].decompose()  # it invites the reader to roll
    board = articles[0].select(".snl-workbench")[0].extract()

    # A lesson's head, since it loads MathJax. Every page is one folder deep, so its links serve.
    lesson = site / f"{next(name for name in pages() if name.startswith('notebooks/'))}.html"
    [head] = BeautifulSoup(lesson.read_text(encoding="utf-8"), "html.parser").select("head")
    head.select("title")[0].string = title
    # The data-cfasync script sets the theme to "auto", which on its own has no colours.
    for script in head.select(f"script[src]:not({SCRIPTS}), script[data-cfasync]"):
        script.decompose()
    head.append(_parsed('<link rel="stylesheet" href="../_static/print.css">'))
    cover = f"<h1>{escape(title)}</h1><p>{SUBTITLE}</p>{board}"
    body = "".join(str(text) for part in chapters.values() for text in part)
    return (
        f'<!DOCTYPE html><html lang="en" data-theme="light"><base href="{lesson.as_uri()}">'
        f'<meta charset="utf-8">{head}<body class="snl-print"><div class="bd-content">'
        f'<article class="bd-article snl-cover">{cover}</article>{_contents(chapters)}{body}'
        "</div></body></html>"
    )
