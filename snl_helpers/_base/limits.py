"""Every limit on size and work. Past one, a call is refused with a way round it.

The manual's table of limits is made from these: after a change, run `make manual`.
"""

# Boards and games
SQUARES = 2_000_000  # on a board
GAME_MOVES = 24_000_000  # squares times totals, over all the dice
SQUARES_WITH_AGAIN = 5_000  # under the rule `again`
DICE = 100  # rolled together
TOTAL = 20_000  # of a roll
FILE_BYTES = 8_000_000

# Chains
DENSE_STATES = 10_001  # the matrix then takes 800 MB
PASSAGE_STATES = 3_000
MIXING_STATES = 2_000
MIXING_SQUARINGS = 30  # beyond this, rounding could change the last digit of the time
EXACT_STATES = 3_000
EXACT_WORK = 2 * 10**9  # in products of machine words: several seconds
RULE_STATES = 100_000
RULE_MOVES = 1_000_000
STATE_CHARACTERS = 2_000  # a state that keeps growing would fill the memory long before

# Following a piece, turn by turn
TURNS = 2_000_000
STEPPING_WORK = 3 * 10**9  # moves in the matrix times turns: several seconds
SQUARED_STATES = 1_001  # up to here, squaring the matrix reaches any turn

# Random play
PATH_TURNS = 10_000_000
RECORDED_ROLLS = 1_000_000  # expected in one game
SIMULATED_GAMES = 10_000_000
SIMULATED_ROLLS = 1_000_000_000  # expected, over all games

# Duels and searches
DUEL_TABLE = 100_000_000  # dice times turns
DUEL_LENGTHS = 30_000
BEST_DIE_LENGTHS = 1_000
STUCK_LIMIT_TOTAL = 1_000
ROUTE_PIECES = 10
ROUTE_SQUARES = 500  # with several pieces
ROUTE_POSITIONS = 400_000
FACES_SQUARES = 120
FACES_SIDES = 8
FACES_RANKED = 100
FACES_BOXES = 5_000_000
FACES_SOLVED = 20_000  # dice whose games are solved in full
STRATEGY_WAIT = 10_000_000  # up to here, gains taken for ties are under a millionth of a mean

# Pictures and the classroom
DRAWN_SQUARES = 10_000
NUMBERED_SQUARES = 400
DIAGRAM_STATES = 12
SLIDER_FRAMES = 110  # on the static site
WORKBENCH_SQUARES = range(10, 401)  # js/board/text.js has the same three ranges
WORKBENCH_SIDES = range(2, 31)
WORKBENCH_DICE = range(1, 4)
WORKBENCH_STATES = range(2, 13)  # js/chain/sketch.js has these two
WORKBENCH_CHARACTERS = 40  # in a name, or an entry of the matrix

# Any argument
LISTED = 10_000_000  # entries
