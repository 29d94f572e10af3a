"""A folder for each kind of problem. Its `__init__.py` ends with its `KIND`."""
