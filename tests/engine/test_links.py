"""Both languages read the links of one table. People keep links, so its games must never change."""

import json
from pathlib import Path

import pytest

import snl_helpers as snl

CASES = json.loads(Path(__file__).with_name("links.json").read_bytes())
USUAL = {"jumps": [], "sides": 6, "count": 1, "finish": "exact", "start": 0}
USUAL |= {"chained": False, "again": None, "enter": None}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["link"])
def test_python(case):
    if "refusal" in case:
        with pytest.raises(ValueError, match=case["refusal"]):
            snl.Workbench.from_link(case["link"])
        return
    rules = USUAL | case["game"]
    board = snl.Board(rules.pop("size"), rules.pop("jumps"))
    dice = snl.Dice(rules.pop("sides"), rules.pop("count"))
    assert snl.Workbench.from_link(case["link"]).game == snl.Game(board, dice, **rules)


def test_javascript(engine):
    for case, found in zip(CASES, engine("link", [case["link"] for case in CASES]), strict=True):
        if "refusal" in case:
            assert case["refusal"] in found
        else:
            assert found == USUAL | case["game"]
