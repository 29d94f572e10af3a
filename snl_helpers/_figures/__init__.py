"""Boards and chains, drawn with matplotlib."""
