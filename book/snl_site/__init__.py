"""The book's Sphinx extension. It makes a plain `jupyter-book build .` do the whole job."""

import os
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from tools import api_page

from snl_helpers._base import site_build
from snl_helpers._classroom import frontend

from . import (
    assets,
    controls,
    editions,
    execution,
    freshness,
    labels,
    launch,
    navigation,
    practice,
    search,
    workbench,
)

STATIC = Path(__file__).parent.parent / "static"


def add_static_files(app: Sphinx, config: Config) -> None:
    config.html_static_path += [str(STATIC), *map(str, sorted(frontend.BUNDLES.glob("site-*")))]


def follow_the_readers_colours(app: Sphinx, config: Config) -> None:
    """With no default of light or dark, the theme logs an error on each reader's first visit."""
    config.html_context.setdefault("default_mode", "auto")


def fill_in_the_package(app: Sphinx, docname: str, source: list[str]) -> None:
    source[0] = api_page.for_site(source[0])


def setup(app: Sphinx) -> dict[str, Any]:
    os.environ[site_build.BUILD_VARIABLE] = "1"  # kernels inherit it
    app.warningiserror = True
    # A change in any of these values makes Sphinx read every page again.
    app.add_config_value("snl_fingerprint", "", "env")
    app.add_config_value("snl_contents", [], "env")
    app.add_config_value(editions.SETTING, None, "env", (list, str))
    app.add_config_value("snl_only", os.environ.get("SNL_ONLY", ""), "env")
    # A change in either of these makes it write every page again.
    app.add_config_value("snl_practice", freshness.practice_digest(), "html")
    app.add_config_value("snl_lite", os.environ.get("SNL_LITE") != "0", "html")
    app.connect("config-inited", launch.check_address)
    app.connect("config-inited", editions.check_settings)
    app.connect("config-inited", freshness.record_fingerprint)
    app.connect("config-inited", add_static_files)
    app.connect("config-inited", assets.add_template)
    app.connect("config-inited", follow_the_readers_colours)
    app.connect("env-before-read-docs", execution.run_side_by_side)
    app.connect("source-read", editions.edit_source)
    app.connect("source-read", execution.prepare_source)
    app.connect("source-read", fill_in_the_package)
    app.add_transform(search.MarkUp)
    app.connect("env-updated", search.keep_terms)
    app.connect("env-updated", search.typeset_previews)
    app.connect("doctree-resolved", controls.insert)
    app.connect("doctree-resolved", labels.link_mentions)
    app.connect("doctree-resolved", navigation.inline_the_map)
    app.connect("html-page-context", navigation.add_to_page, priority=900)
    app.connect("html-page-context", assets.drop_unused, priority=900)
    app.connect("html-page-context", launch.add_links)
    app.connect("html-page-context", workbench.add_to_page)
    app.connect("html-page-context", practice.add_to_page)
    app.connect("build-finished", editions.remove_left_out)
    app.connect("build-finished", launch.publish)
    app.add_css_file("book.css", priority=900)
    app.add_css_file("lessons.css", priority=900)
    app.add_css_file("launch.css", priority=900)
    app.add_css_file("site-controls.css", priority=900)
    for script in ("site-controls.js", "page.js"):
        app.add_js_file(script, loading_method="defer")
    return {"parallel_read_safe": True}
