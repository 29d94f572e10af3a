"""What all the package rests on: checks on arguments, limits, states, tables and files."""
