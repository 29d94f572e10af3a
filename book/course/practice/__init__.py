"""Practice problems that do not run out: for the site's *By hand* pages, for sheets and for keys.

problem     says what a problem is
draws       is the chance that problems are made from, the same on every machine
tex         writes numbers, matrices and equations
working     writes the steps that several kinds share
kinds       has a folder for each kind, with a function for each variant
generator   turns a seed into problems
markup      turns their text into HTML
sheets      writes a sheet and its solutions
"""
