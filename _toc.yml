format: jb-book
root: book/welcome
parts:
  - caption: Play
    chapters:
      - file: book/play
      - file: book/chain
  - caption: The game as a matrix
    chapters:
      - file: notebooks/01-chuteless-and-ladderless
      - file: notebooks/02-chutes-and-ladders
      - file: notebooks/03-absorbing-chains
      - file: notebooks/04-round-and-round
      - file: notebooks/05-in-your-head
      - file: notebooks/06-entropy
  - caption: Which dice win
    chapters:
      - file: notebooks/07-duels
      - file: notebooks/08-one-die-or-two
      - file: notebooks/09-no-best-choice
      - file: notebooks/10-getting-stuck
  - caption: Your own game
    chapters:
      - file: notebooks/11-shortest-games
      - file: notebooks/12-your-board-your-rules
  - caption: Two open problems
    chapters:
      - file: notebooks/13-the-harmonic-law
      - file: notebooks/14-the-best-die
  - caption: The long run
    chapters:
      - file: notebooks/15-when-two-pieces-meet
      - file: notebooks/16-the-endless-board
      - file: notebooks/17-played-backwards
      - file: notebooks/18-a-board-made-to-order
  - caption: Choices, rivals and data
    chapters:
      - file: notebooks/19-your-choice-of-dice
      - file: notebooks/20-two-on-one-board
      - file: notebooks/21-is-the-die-loaded
  - caption: Polynomials, families and bets
    chapters:
      - file: notebooks/22-a-die-is-a-polynomial
      - file: notebooks/23-pieces-that-multiply
      - file: notebooks/24-a-fair-bet
  - caption: Without turns
    chapters:
      - file: notebooks/25-nobody-takes-turns
      - file: notebooks/26-how-many-minutes
      - file: notebooks/27-waiting-to-play
  - caption: By hand
    chapters:
      - file: book/by-hand-model
      - file: book/by-hand-paths
      - file: book/by-hand-classes
      - file: book/by-hand-hitting
      - file: book/by-hand-powers
      - file: book/by-hand-differences
      - file: book/by-hand-stationary
      - file: book/by-hand-balance
      - file: book/by-hand-generating
      - file: book/by-hand-branching
      - file: book/by-hand-martingales
      - file: book/by-hand-poisson
      - file: book/by-hand-generators
  - caption: For a course
    chapters:
      - file: book/running
      - file: book/teaching
      - file: book/course-commands
      - file: book/your-edition
  - caption: Reference
    chapters:
      - file: book/symbols
      - file: book/api
      - file: book/inside
      - file: book/notation
      - file: book/limits
      - file: book/changes
      - file: book/sources
      - file: book/contributing
