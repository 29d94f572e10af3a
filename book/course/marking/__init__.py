"""Marking, in stages.

handins     finds the files
senders     reads what the platform says of each: who sent it, and when
work        reads a notebook's stored cells, its board and its recorded answers
sections    finds the question that each cell stands under, and the student's own words
owners      says whose each hand-in is
verdicts    judges one number
attempts    judges one notebook, in which answers may differ
scripts     gives a student their mark, or the choices that it hangs on
reports     writes the sheet and the lecturer's page, from `templates/`
feedback    writes what each student is told
"""
