"""A pasted matrix is read right, or refused with the cause."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import snl_helpers as snl

P = np.array([[0.5, 0.25, 0.25], [0, 0, 1], [0.75, 0.25, 0]])
COLUMNS = ".5, 0, .75, .25, 0, .25, .25, 1, 0"
ROWS = ".5, .25, .25, 0, 0, 1, .75, .25, 0"
FORMS = [
    "1/2 1/4 1/4\n0 0 1\n3/4 1/4 0",
    "P = ( 1/2, 1/4, 1/4\r\n  0, 0, 1\r\n\r\n  3 / 4, 1/4, 0 )",
    "⎛½ ¼ ¼⎞\n⎜0 0 1⎟\n⎝¾ ¼ 0⎠",
    "1/2 1/4 1/4 0 0 1 3/4 1/4 0",
    "50% 25% 25%\n0 0 100%\n75% 25% 0",
    "0,5 0,25 0,25\n0 0 1\n0,75 0,25 0",
    "0,5;0,25;0,25\n0;0;1\n0,75;0,25;0",
    "0,5\t0,25\t0,25\n0\t0\t1\n0,75\t0,25\t",
    "0.5\t0.25\t0.25\n\t\t1\n0.75\t0.25\t0\n",
    "[1/2 1/4 1/4; 0 0 1; 3/4 1/4 0]",
    "P=[1/2,1/4,1/4;0,0,1;3/4,1/4,0];",
    "{{1/2, 1/4, 1/4}, {0, 0, 1}, {3/4, 1/4, 0}}",
    str(P),
    repr(P),
    repr(P.astype(np.float32)),
    str(P.tolist()),
    np.array2string(P, max_line_width=12),
    "\n".join(" ".join(f"{x:.18e}" for x in row) for row in P),
    str(pd.DataFrame(P)),
    pd.DataFrame(P).to_csv(),
    pd.DataFrame(P).to_csv(sep="\t"),
    f"matrix(c({ROWS}), 3, 3, TRUE)",
    "P = [.5 .25 .25 % first row\n 0 0 1\n .75 .25 0];",
    r"\begin{pmatrix} .5&.25&.25 \\ &&1 \\ .75&.25& \end{pmatrix}",
    f"import numpy as np\nP = np.array({P.T.tolist()}).T  # by columns",
    ">>> P = np.array([[2, 1, 1],\n...   [0, 0, 4],  # sure\n...   [3, 1, 0]]) / 4",
    "np.array([[2, 1, 1], [0, 0, 4], [3, 1, 0]]) * Fraction(1, 4)",
    "0.25 * np.array([[2, 1, 1], [0, 0, 4], [3, 1, 0]])",
    "sympy.Matrix([[Rational(1, 2), 1/4, 1/4], [0, 0, 1], [3/4, 1/4, 0]])",
    f"P <- matrix(c({ROWS}), nrow = 3, byrow = TRUE)",
    f"> P <- matrix(c({COLUMNS}),\n+  3, 3)",
    f"matrix(data = c({COLUMNS}), ncol=3, byrow=F)",
    "rbind(c(2, 1, 1), c(0, 0, 4), c(3, 1, 0)) / 4",
    "cbind(c(.5, 0, .75), c(.25, 0, .25), c(.25, 1, 0))",
    "     [,1] [,2] [,3]\n[1,] 0.50 0.25 0.25\n[2,] 0.00 0.00 1.00\n[3,] 0.75 0.25 0.00",
    r"$$P = \begin{pmatrix} \frac12 & \tfrac{1}{4} & \dfrac14 \\"
    r" 0&0&1 \\[2pt] \frac34 & 1/4 & 0 \end{pmatrix} .$$",
    "\\[ P=\\left(\\begin{array}{ccc}\n.5 & .25 & .25 \\\\ % a row\n"
    "0 & 0 & 1 \\\\\n.75 & .25 & 0 \\\\\n\\end{array}\\right) \\]",
    r"P = \frac{1}{4} \begin{bmatrix} 2&1&1 \\ 0&0&4 \\ 3&1&0 \end{bmatrix}",
    r"\frac14\left(\begin{matrix} 2&0&3 \\ 1&0&1 \\ 1&4&0 \end{matrix}\right)^T",
    r"\[ \mathsf P = \frac14 \begin{pmatrix} 2&1&1 \\ 0&0&4 \\ 3&1&0 \end{pmatrix} , \]",
    r"\boldsymbol{P} = \begin{pmatrix} .5&.25&.25 \\ 0&0&\mathbf 1 \\ .75&.25&0 \end{pmatrix}",
    r"{\bf P} = \pmatrix{ {1\over2} & {1 \over 4} & 1/4 \cr 0&0&1 \cr {3\over 4} & 1/4 & 0 }",
    "P =\n⎛\n⎝\n1/2 1/4 1/4\n0 0 1\n3/4 1/4 0\n⎞\n⎠ .",
    "P = (1/2 1/4 1/4; 0 0 1; 3/4 1/4 0).",
    str([list(row) for row in P]),
    f"Out[3]: \n{P!r}",
]  # fmt: skip
FRAME = pd.DataFrame(P, ["a", "b", "c"], ["a", "b", "c"])
NAMED = [
    str(FRAME),
    FRAME.to_csv(),
    FRAME.to_csv(sep="\t", decimal=","),
    "rbind(a=c(.5, .25, .25), b=c(0, 0, 1), c=c(.75, .25, 0))",
    FRAME[["c", "a", "b"]].to_csv(sep="\t", index_label="from"),
    "|   | a | b | c |\n|---|:-:|---|---|\n| a | .5 | .25 | .25 |\n"
    "| b | 0 | 0 | 1 |\n| c | .75 | .25 | 0 |",
    str(FRAME.to_dict("index")),
    f'snl.Chain({P.tolist()}, names=["a", "b", "c"])',
    f"matrix(c({ROWS}), 3, byrow=TRUE, dimnames=list(c('a','b','c'), c('a','b','c')))",
    r"\bordermatrix{ & a & b & c \cr a & .5 & .25 & .25 \cr b & 0 & 0 & 1 \cr c & .75 & .25 & 0 }",
]  # fmt: skip
REFUSED = {
    "": "nothing to read",
    "1-p p\nq 1-q": "Cannot read “1-p”",
    "1.5 -0.5\n0 1": "Cannot read “-0.5”",
    "1/0 0\n0 1": "Cannot read “1/0”",
    "1/2 1/2\n1": "row 2 has 1 entry",
    "1\n2\n1\n2\n0 1": "write a fraction on one line",
    "1 2 1 2": "Put each row on a line",
    "[[0, 1], [1, 0]] @ P": "Cannot tell what “@”",
    "[[0, 1], [1, 0]] ** 2": "Cannot tell what",
    "t(matrix(c(.5, .5, 0, 1), 2))": "Cannot",
    "matrix(c(0, 1, 1, 0), nrow = 4)": "Cannot tell what",
    r"\begin{pmatrix} 0&1 \\ 1&0 \end{pmatrix}^2": "Cannot",
    r"\overline{\begin{pmatrix} 0&1 \\ 1&0 \end{pmatrix}}": "Cannot",
    "  a b\nx 0 1\ny 1 0": "Give both the same names",
    "\t1\t2\n0\t0\t1\n1\t1\t0": "Give both the same names",
    "{'a': {'b': 1}}": "has no row of its own",
    "\n".join(["1" + " 0" * 12] * 13): "not 13",
}


@pytest.mark.parametrize(("forms", "names"), [(FORMS, (0, 1, 2)), (NAMED, ("a", "b", "c"))])
def test_each_form_gives_the_same_chain(engine, forms, names):
    expected = tuple(tuple(map(Fraction, row)) for row in P.tolist())
    found = dict(zip(forms, engine("pasted", forms), strict=True))
    assert {form: slip for form, slip in found.items() if isinstance(slip, str)} == {}
    for form, [link] in found.items():
        chain = snl.Workbench.from_link(link).chain
        assert (chain.exact.power(1), chain.names) == (expected, names), form


def test_what_is_not_understood_is_refused(engine):
    found = zip(REFUSED.items(), engine("pasted", list(REFUSED)), strict=True)
    assert {text: slip for (text, words), slip in found if words not in slip} == {}


def test_a_matrix_of_noughts_and_ones_is_not_taken_for_a_table_with_labels(engine):
    forms = ["0 0 1\n0 1 0\n1 0 0", "0 1 0\n1 0 0\n0 0 1", "0 1 2\n1 1 1\n2 0 1"]
    links = ["P=" + form.replace(" ", ",").replace("\n", ";") for form in forms]
    assert engine("pasted", forms) == [[link] for link in links]
