"""Working a notebook as a student does, in JupyterLab or JupyterLite."""

from playwright.sync_api import expect

PANEL = "window.jupyterapp?.shell.currentWidget"


def cells_of(page):
    return page.evaluate(f"{PANEL}.model.toJSON().cells")


def run_cell(page, text):
    """Run the first cell that holds this text, and give it."""
    cell = cell_with(page, text)
    page.evaluate("jupyterapp.commands.execute('notebook:run-cell')")
    return cell


def command(page, name):
    page.evaluate(f"() => {{ jupyterapp.commands.execute('{name}') }}")


def wait_for_kernel(page):
    page.wait_for_function(f"{PANEL}?.sessionContext?.session?.kernel?.status === 'idle'")


def cell_with(page, text):
    """Select the first cell that holds this text, and bring it into view, so that it is drawn."""
    index = next(k for k, cell in enumerate(cells_of(page)) if text in cell["source"])
    page.evaluate(f"() => {{ ({PANEL}).content.activeCellIndex = {index} }}")
    page.evaluate(f"{PANEL}.content.scrollToItem({index}, 'start')")
    return page.locator(f".jp-Cell[data-windowed-list-index='{index}']")


def run_all(page):
    page.evaluate(f"{PANEL}.content.widgets.forEach((cell) => cell.model.clearExecution?.())")
    command(page, "notebook:run-all-cells")
    page.wait_for_function(
        f"""() => {{
          const code = {PANEL}.model.toJSON().cells.filter((c) => c.cell_type === "code");
          const failed = code.some((c) => c.outputs.some((o) => o.output_type === "error"));
          return failed || code.every((c) => c.execution_count);
        }}""",
        polling=500,
    )
    outputs = [output for cell in cells_of(page) for output in cell.get("outputs", [])]
    assert [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"] == []


def move_the_slider(page):
    cell = cell_with(page, "snl.Slider(")
    picture = cell.locator(".snl-live img")
    expect(picture).to_be_visible()
    expect(cell.locator(".snl-still")).to_be_hidden()
    opening, before = picture.get_attribute("src"), picture.screenshot()
    handle = cell.locator(".noUi-handle").first
    at_the_end = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
    handle.press("ArrowLeft" if at_the_end else "ArrowRight")
    expect(picture).not_to_have_attribute("src", opening)
    picture.evaluate("img => img.decode()")
    assert picture.screenshot() != before
    expect(cell).not_to_contain_text("Cannot draw", use_inner_text=True)
    return cell
