"""Answers as people type them, and what a tutor would say. The kernel and the site share these."""

from fractions import Fraction

import snl_helpers as snl
from snl_helpers._classroom.question import judging

#: The answer, the places asked for, a verdict, and texts that should get it.
CASES = [
    (0.25, None, "right", ["0.25", ".25", " 1 / 4 ", "25%", "+0.250", "0,25", "¼", "25 per cent"]),
    (0.25, None, "right", ["1 in 4", "p = 1/4", "2.5e-1", "2.5 × 10⁻¹", "2,5*10^(-1)", "０．２５"]),
    (0.25, None, "wrong", ["0.4", "25", "-0.25", "4/1", "0", "1e999"]),
    (0.25, None, "unread", ["", "a quarter", "1/0", "nan", "1/4%", "1-0.75", ".", "1/2/2", "٢"]),
    (0.25, None, "unread", ["0.25 or 0.5", "1 quarter", "0.2.5", "0" * 500 + ".25"]),
    (0.5, None, "right", ["½", "=1/2", "1⁄2", "50 %.", "0.5 exactly!"]),
    (0.4, None, "right", ["4e-1", "4E-1"]),
    (Fraction(64, 27), None, "right", ["2 10/27", "2 + 10/27", "64/27 turns", "64/27 = 2.37"]),
    (Fraction(64, 27), None, "fraction", ["2.37", "2,4", "2.370370"]),
    (Fraction(64, 27), None, "wrong", ["2", "2.39", "63/27", "210/27"]),
    (Fraction(7, 36), None, "fraction", ["0.1944", "19.4%"]),
    (Fraction(1, 3), None, "right", ["1/3", "2/6", "33⅓%", "0.333333333333"]),
    (Fraction(2, 3), None, "fraction", ["0.667", "0.666"]),
    (-3.5, None, "right", ["-3½", "−3 1/2", "– 7/2", "-3,5"]),
    (171, None, "right", ["171", "171.", "171.0", "171 sequences.", "1 + 17 + 17 + 136 = 171"]),
    (171, None, "wrong", ["170", "172", "171.4", "1.7e2"]),
    (15, None, "right", ["d15", "15 sides", "Square 15", "£15", "about 15"]),
    (2, None, "unread", ["2 thousand", "2k", "2 thirds", "2 pi", "2²", "sqrt 2", "not 2", "2d6"]),
    (87_541_245, None, "right", ["87,541,245", "87 541 245", "87.541.245", "87’541’245"]),
    (87_541_245, None, "unread", ["87,54,1245"]),
    (10**12, None, "wrong", ["1000000000001"]),
    (1234, None, "right", ["1,234", "1.234"]),
    (1.234, 3, "right", ["1,234", "1.234"]),
    (1234.56, 1, "right", ["1,234.6", "1.234,6", "1 234,6"]),
    (259, None, "wrong", ["0,259", "0.259"]),
    (0.259, 3, "right", ["2.59e-1", "25.9%", "0,259"]),
    (0.259, 3, "close", ["0.26", "26%", "2.6e-1", "0.3"]),
    (0.259, 3, "wrong", ["0", "1/4", "0.260"]),
    (100 / 3, 2, "right", ["33.33 turns", "33,33", "33.33.", "≈ 33.333", "100/3"]),
    (39.2251, 2, "right", ["39.23", "39.225", "39.2251"]),
    (39.2251, 2, "close", ["39.2", "39"]),
    (39.2251, 2, "rounding", ["39.22"]),
    (39.2251, 2, "wrong", ["39.24", "39.3", "39.20", "36", "40"]),
    (29.1837, 2, "wrong", ["29.05"]),
    (1.4427, 2, "close", ["1.4"]),
    (34.4, 1, "close", ["34"]),
    (0.125, 2, "right", ["0.12", "0.13"]),
    (0, None, "right", ["0", "0/5"]),
    (0, None, "wrong", ["0.001"]),
    (6**-17, None, "right", [f"1/{6**17}"]),
    (6**-17, None, "wrong", ["0", f"1/{6**16}"]),
    ([2, 5], None, "right", ["2, 5", "2,5", "2 5", "(2; 5)", "[2, 5].", "2 and 5", "x = 2, 5"]),
    ([2, 5], None, "right", ["squares 2 and 5"]),
    ([2, 5], None, "wrong", ["2, 2", "2, 6"]),
    ([2, 5], None, "order", ["5, 2"]),
    (20.2738, 2, "rounding", ["20.28"]),
    ([2, 5], None, "unread", ["2", "2, 5, 7", "two, five"]),
    ([0.5, 1.5, 2], None, "right", ["0,5; 1,5; 2", "0,5, 1,5, 2", "0,5 1,5 2", "½, 1 1/2, and 2"]),
    ([0.5, 1.5, 2], None, "right", [".5,1.5,2", "1/2 3/2 2"]),
    ([1 / 3, 2 / 3], 2, "close", ["0.33, 0.7"]),
    ([1 / 3, 2 / 3], 2, "wrong", ["0.3, 0.5"]),
    (Fraction(64, 27), None, "right", ["64÷27", "Fraction(64, 27)"]),
    (171, None, "right", ["np.float64(171.0)", "np.int64(171)", "171 times"]),
    (3, None, "unread", ["3!", "3 factorial", "3 or more", "3 at least", "3 and over", "3 plus"]),
    ([2, 5], None, "right", ["array([2, 5])", "array([2., 5.])", "[np.int64(2), np.int64(5)]"]),
    ([2, 5], None, "right", ["[2. 5.]", "array([2, 5], dtype=int32)", "2 & 5", "x = 2, y = 5"]),
    ([2, 5], None, "unread", ["minus 2, plus 5"]),
    ([0.5, 0.25], None, "right", ["[Fraction(1, 2), Fraction(1, 4)]", "p1 = 0,5; p2 = 0,25"]),
    ({2, 4, 5}, None, "right", ["2, 4 & 5", "5 4 2", "{2, 4, 5}", "2,4,5"]),
    ({2, 4, 5}, None, "wrong", ["2", "2, 4", "1, 2, 4, 5", "2, 2, 4", "2, 4, 6"]),
    ({2, 4, 5}, None, "unread", ["", "the second"]),
    ({7}, None, "wrong", ["7, 8"]),
    ("Longer", None, "right", ["longer", " LONGER. ", "It is longer!", '"longer"']),
    ("longer", None, "wrong", ["shorter", "not longer", "3"]),
    ("longer", None, "unread", ["", " . "]),
    ("the same", None, "right", ["same", "The  same"]),
    ("A", None, "right", ["a", "A."]),
    ([0.6, 0.2, 0.2], None, "right", ["(3,1,1)/5", "1/5 (3 1 1)", "π = (1/10) × [6, 2, 2]."]),
    ([0.6, 0.2, 0.2], None, "wrong", ["(3, 1, 1)/6", "(3, 1, 1)"]),
    ([0.6, 0.2, 0.2], None, "order", ["1/5 (1, 3, 1)"]),
    ([0.6, 0.2, 0.2], None, "unread", ["(3/5, 1/5, 1/5)/5", "(3, 1, 1)/0", "2/5 (3, 1, 1)"]),
    ([0.5, 0.25], None, "right", ["(1/2), (1/4)", "(1/2, 1/4)", "(1)/2, (1)/4"]),
    ({1, 3, 5}, None, "right", ["{1,3} {5}", "{1, 3} ∪ {5}"]),
    ("infinite", None, "right", ["∞", "inf", "not finite", "Infinite, since it may be stuck."]),
    ("finite", None, "wrong", ["∞", "not finite", "finite, or infinite"]),
    ("no", None, "right", ["No, it is not.", "no because it is periodic"]),
    ("red, then blue", None, "wrong", ["red, then green", "red"]),
]

MEAN = snl.Question("Mean", 29.1837, places=2, mistakes={29.0476: "That is the <b>old</b> die."})
ROW = snl.Question("Squares", [2, 5], mistakes={(2, 4, 5): "No turn ends on 4."})
WORD = snl.Question("Which?", "longer", mistakes={"the same": "Think of the waste."})
SHARE = snl.Question("Share, in per cent", 25)
DUEL = snl.Question("A wins, B wins, tie", [1 / 2, 1 / 3, 1 / 6])
CHESS = snl.Question("The king's, then the bishop's", [140, 40])
CONSTANTS = snl.Question("α, β and γ", [1, 2, 3])
GAP = snl.Question("The gap", 2.66, places=1, also=[-2.66])
#: A question, a text, and the whole reply.
TAUGHT = [
    (MEAN, "29.05", "Not yet. That is the <b>old</b> die."),
    (MEAN, "29,048 turns", "Not yet. That is the <b>old</b> die."),
    (MEAN, "29.06", "Not yet. Try the hint."),
    (MEAN, "29.18", "Right."),
    (ROW, "2, 4, 5", "Not yet. No turn ends on 4."),
    (ROW, "2", "Type 2 numbers, with commas between them."),
    (WORD, "Same.", "Not yet. Think of the waste."),
    (DUEL, "A = 1/2, B = 1/3, tie = 1/6", "Right."),
    (DUEL, "P(tie) = 1/6; P(B wins) = 1/3; P(A wins) = 1/2", "Right."),
    (DUEL, "B: 1/2, A: 1/3, tie: 1/6", "Not yet. Check the order of your numbers."),
    (CHESS, "king 140, bishop 40", "Right."),
    (CHESS, "the bishop 40 turns and the king 140 turns", "Right."),
    (CHESS, "bishop 140, king 40", "Not yet. Check the order of your numbers."),
    (CONSTANTS, "γ=3,α=1,β=2", "Right."),
    (CONSTANTS, "beta = 2, alpha = 1, gamma = 3", "Right."),
    (CONSTANTS, "β=1, α=2, γ=3", "Not yet. Check the order of your numbers."),
    (GAP, "−2.7", "Right."),
    (GAP, "-2.6", "Not yet. Check how you rounded the last digit."),
    (snl.Question("Which?", {2, 4, 5}), "", "Type the numbers, with commas between them."),
    (SHARE, "25%", "Right."),
    (snl.Question("Turns", 25), "25%", "Not yet. Try the hint."),
]


def replies_for(answer):
    return judging.replies(snl.Question("How many?", answer)._rules)
