"""A module for each kind of problem. Each ends with its `KIND`."""
