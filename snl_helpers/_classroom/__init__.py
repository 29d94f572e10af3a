"""What a reader handles: answer boxes, sliders and the workbench.

Each has a Python half here, and a JavaScript half in `js/`. `bundles/` holds what esbuild makes of
that: do not edit those files, but run `make bundles`.
"""
