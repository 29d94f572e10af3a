"""The course application, behind the commands in `book/`.

roster       reads a class list
practice     makes problems to work on paper, and sheets of them
questions    is the bank of questions
package      is what students install
issuing      makes each student's board and notebook, the key, and worked solutions
marking      turns hand-ins into marks and feedback
returning    takes those back to the platform
run_marking  does the last two in turn
copies       makes copies of the lessons with no solutions
"""
