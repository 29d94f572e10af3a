title: Markov Chains with Snakes and Ladders
author: ""
copyright: ""
only_build_toc_files: true
exclude_patterns: [.venv, tests, .git, build, .hypothesis, .mypy_cache, .pytest_cache, .ruff_cache]

# The one place for the repository's address, as in https://github.com/OWNER/NAME.
# While it is empty, no page links to the repository or to Colab.
repository:
  url: ""
  branch: main

execute:
  execute_notebooks: cache
  timeout: 600
  stderr_output: error

parse:
  myst_enable_extensions: [dollarmath]  # only what JupyterLab also understands

launch_buttons:
  notebook_interface: jupyterlab
  binderhub_url: ""

sphinx:
  extra_extensions: [sphinx-mathjax-offline, sphinx.ext.autodoc, sphinx.ext.napoleon]
  local_extensions:
    snl_site: book
  recursive_update: true
  config:
    # The exercises whose solutions are left out: [] for none, all, or a list such as [15, 16].
    snl_hold_solutions: []
    language: en
    default_role: code  # for `names` in the package's docstrings
    add_module_names: false
    autodoc_typehints: none
    napoleon_use_param: false  # one list of parameters, as the docstring has it
    autodoc_default_options: {members: true, member-order: bysource}
    myst_heading_anchors: 3
    html_show_copyright: false
    html_favicon: book/static/favicon.svg
    nb_execution_show_tb: true
    nb_execution_raise_on_error: true
    nb_merge_streams: true
    nb_ipywidgets_js: {}  # otherwise stored widget state loads scripts from another host
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    html_theme_options:
      navbar_persistent: []  # otherwise the phone menu does not open, and search appears twice
      footer_content_items: []
      use_fullscreen_button: false
