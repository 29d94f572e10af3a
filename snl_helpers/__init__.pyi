# The public names. `__init__.py` reads this list.
# isort: skip_file

# The game
from . import boards as boards
from .board import Board as Board
from .dice import Dice as Dice
from .game import Game as Game

# Any chain, and the questions that the lessons ask
from .chain import Chain as Chain
from .length import Length as Length
from .simulation import simulate as simulate
from .duels import best_die as best_die
from .duels import duel as duel
from .duels import duel_table as duel_table
from .duels import race as race
from .chuteless import best_die_by_length as best_die_by_length
from .chuteless import duel_by_length as duel_by_length
from .chuteless import stuck_limit as stuck_limit
from .shortest import fewest_squares as fewest_squares
from .shortest import fewest_throws as fewest_throws
from .faces import best_faces as best_faces
from .strategy import best_strategy as best_strategy

# Tables, pictures and the classroom
from ._base.tables import Table as Table
from ._figures.board_plots import BOARD_FIGURE as BOARD_FIGURE
from ._figures.board_plots import plot_board as plot_board
from ._figures.board_plots import plot_position as plot_position
from ._figures.board_plots import plot_routes as plot_routes
from ._figures.board_plots import plot_values as plot_values
from ._figures.board_plots import square_centres as square_centres
from ._figures.chain_diagrams import plot_chain as plot_chain
from ._classroom.isolation import isolated as isolated
from ._classroom.question.box import Question as Question
from ._classroom.question.box import reveal as reveal
from ._classroom.question.prediction import Prediction as Prediction
from ._classroom.recording import answer as answer
from ._classroom.sliders import Control as Control
from ._classroom.sliders import Slider as Slider
from ._classroom.workbench import Workbench as Workbench
