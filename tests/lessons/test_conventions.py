"""What every notebook keeps to, so that it reads well on the site, in JupyterLab and on GitHub."""

import re

import pytest

from snl_helpers._classroom.frontend import OPENING, WIDGET_VIEW

from . import decimals, sources

each_notebook = pytest.mark.parametrize("path", sources.NOTEBOOKS, ids=sources.name)
each_lesson = pytest.mark.parametrize("path", sources.LESSONS, ids=sources.name)


def has_image(output):
    return any(kind.startswith("image/") for kind in output.get("data", {}))


@each_notebook
def test_figures_are_stored_with_alt_text(path):
    for cell in sources.cells(sources.read(path), "code"):
        for output in cell.outputs:
            if sources.text_of(output).startswith(
                (decimals.FIGURE, decimals.SLIDER, decimals.WORKBENCH)
            ):
                assert has_image(output), f"The picture is missing from:\n{cell.source}"
            if has_image(output):
                assert sources.alt_text(cell).strip(), f"Set mystnb.image.alt on:\n{cell.source}"


@each_notebook
def test_the_imports_are_the_first_code(path):
    assert "import snl_helpers as snl" in sources.cells(sources.read(path), "code")[0].source


@each_notebook
def test_outputs_are_clean(path):
    notebook = sources.read(path)
    assert "widgets" not in notebook.metadata, "Widget state is stored. Run `make refresh`."
    for output in sources.outputs(notebook):
        text, data = sources.text_of(output), output.get("data", {})
        html = data.get("text/html", "")
        assert output.output_type != "error", output.evalue
        assert output.get("name") != "stderr", text
        assert not re.search(r"np\.(float|int)\d+\(|<Axes|<matplotlib\.", text + html), text
        assert WIDGET_VIEW not in data, "A widget is stored. Run `make refresh`."
        assert OPENING not in html, "An output meant for the site is stored. Run `make refresh`."


@each_lesson
def test_a_lesson_has_six_to_twelve_exercises_with_hints_and_solutions(path):
    text = re.sub(r"(?ms)^```.*?^```", "code", sources.markdown(sources.read(path)))
    sections = re.findall(r"(?ms)^## Exercises$(.*?)(?=^## |\Z)", text)
    assert len(sections) == 1, "A lesson has one section headed '## Exercises'."
    exercises = re.split(r"(?m)^### ", sections[0])[1:]
    assert 6 <= len(exercises) <= 12
    for number, exercise in enumerate(exercises, start=1):
        heading = exercise.splitlines()[0]
        kind = r"\((paper|computer|investigation|paper, then computer)(, routine|, hard)?\)"
        assert re.fullmatch(rf"{number}\. .+ {kind}", heading), f"Write '{number}. Title (kind)'."
        # Without the blank lines, the markdown and maths inside a fold are not rendered.
        folds = re.findall(r"(?s)<details><summary>(\w+)</summary>\n\n.+?\n\n</details>", exercise)
        assert folds == ["Hint", "Solution"], heading


@each_lesson
def test_solutions_give_nothing_away(path):
    for cell in sources.cells(sources.read(path), "code"):
        tags = cell.metadata.get("tags", [])
        if cell.source.startswith("# @title Solution"):
            assert "solution" in tags, cell.source
        if "solution" not in tags:
            continue
        assert "hide-cell" in tags, cell.source
        assert cell.metadata.get("mystnb", {}).get("code_prompt_show") == "Show the solution's code"
        assert cell.metadata.get("jupyter", {}).get("source_hidden"), cell.source
        for output in cell.outputs:
            html = output.get("data", {}).get("text/html", "")
            folded = re.match(r"<details[^>]*><summary>Output of the solution", html)
            assert folded, f"Show results only through snl.reveal in:\n{cell.source}"


@each_notebook
def test_hidden_cells_are_hidden_in_jupyterlab_and_colab(path):
    for cell in sources.cells(sources.read(path), "code"):
        forms = [
            sources.is_hidden(cell),
            cell.metadata.get("jupyter", {}).get("source_hidden", False),
            cell.metadata.get("cellView") == "form",
            cell.source.startswith("# @title "),
        ]
        needed = any(forms) or bool(
            re.search(r"snl\.(Slider|Question|Prediction|reveal)\(", cell.source)
        )
        assert forms == [needed] * 4, cell.source


@each_lesson
def test_an_answer_box_sits_between_its_question_and_the_hint(path):
    cells = sources.read(path).cells
    for k, cell in enumerate(cells):
        if cell.cell_type == "code" and "snl.Question(" in cell.source:
            before = next(c for c in reversed(cells[:k]) if c.cell_type == "markdown")
            after = next(c for c in cells[k:] if c.cell_type == "markdown")
            fold = "Why" if before.source.startswith("**Quick check.**") else "Hint"
            assert "<details>" not in before.source.rpartition("### ")[2], cell.source
            assert after.source.startswith(f"<details><summary>{fold}"), cell.source


@each_lesson
def test_a_lesson_links_to_the_glossary_and_the_package(path):
    text = sources.markdown(sources.read(path))
    assert "](../book/symbols.md)" in text
    assert "](../book/api.md)" in text


def test_each_entry_of_the_glossary_links_to_a_lesson():
    rows = re.findall(r"(?m)^\| .*", (sources.ROOT / "book/symbols.md").read_text("utf-8"))
    assert [row for row in rows if "](../notebooks/" not in row and "Lesson |" not in row] == []


@each_lesson
def test_each_tagged_claim_has_one_test(path):
    tests = (sources.ROOT / f"tests/lessons/claims/test_lesson_{path.name[:2]}.py").read_text(
        "utf-8"
    )
    assert sorted(re.findall(r'mark\.claim\("(.+)"\)', tests)) == sorted(
        sources.claims(sources.read(path))
    )
