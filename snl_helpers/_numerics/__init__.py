"""The machinery: solvers, stepping and graph searches. It knows matrices, and nothing of games.

Wherever it can, it only adds, multiplies and divides chances. With no subtraction no digits
cancel, so a chance of 1e-200 is found as accurately as one of a half.
"""
