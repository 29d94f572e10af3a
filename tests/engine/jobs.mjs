// Runs one job on each input of a JSON list, for the tests beside this file.
import { readFileSync } from "node:fs";

import { judge } from "../../book/snl_site/js/puzzles/judge.js";
import { Study } from "../../snl_helpers/_classroom/js/board/editor.js";
import * as text from "../../snl_helpers/_classroom/js/board/text.js";
import { slipIn } from "../../snl_helpers/_classroom/js/bench/slips.js";
import * as typed from "../../snl_helpers/_classroom/js/board/typed-board.js";
import * as chainLinks from "../../snl_helpers/_classroom/js/chain/links.js";
import { readPasted } from "../../snl_helpers/_classroom/js/chain/pasted.js";
import { Reading } from "../../snl_helpers/_classroom/js/chain/sketch.js";
import { writeLatex, writePython } from "../../snl_helpers/_classroom/js/chain/writing.js";
import { GALLERY } from "../../snl_helpers/_classroom/js/chain/gallery.js";
import { Chain } from "../../snl_helpers/_classroom/js/engine/chain.js";
import { longDuel, raceChances } from "../../snl_helpers/_classroom/js/engine/races.js";
import { substitute } from "../../snl_helpers/_classroom/js/engine/substitution.js";
import { ONE, ZERO } from "../../snl_helpers/_classroom/js/engine/fraction.js";
import { Walk, entropies, positionAfter } from "../../snl_helpers/_classroom/js/engine/walk.js";
import { Judge } from "../../snl_helpers/_classroom/js/question/judging.js";

/** The result, or the message of the reader's slip. */
function orSlip(read) {
  let result;
  return slipIn(() => (result = read()))?.message ?? result;
}

const JOBS = {
  study(link) {
    const study = new Study(text.readLink(link));
    const { chain, walk, game } = study;
    study.work(Infinity);
    walk.reach(30);
    return {
      link: study.link,
      python: text.writePython(game),
      csv: text.writeCsv(game),
      typed: typed.writeBoard(game),
      traps: chain.traps,
      quantiles: study.quantiles,
      mean: chain.mean,
      finish: chain.finish,
      shortest: chain.shortest,
      remaining: chain.remaining,
      visits: chain.visits(),
      pmf: walk.pmf.slice(0, 31),
      position: positionAfter(chain, 7),
      entropy: entropies(chain, 7)[7],
    };
  },
  race([links, together]) {
    const walks = links
      .map(text.readLink)
      .map((game) => new Walk(new Chain(game), game.start, 1e6));
    return raceChances(walks, together, 1e-11);
  },
  duel(links) {
    const work = longDuel(...links.map((link) => new Chain(text.readLink(link))), 1e-11);
    for (;;) {
      const { value } = work.next();
      if (value) return value;
    }
  },
  board: ([given, present, boards]) =>
    orSlip(() => text.writeLink(typed.readBoard(given, text.readLink(present), boards))),
  merged: (links) => orSlip(() => text.writeLink(typed.merged(...links.map(text.readLink)))),
  puzzle: ([puzzle, link]) => judge(puzzle, text.readLink(link)),
  link: (link) => orSlip(() => text.readLink(link)),
  solved(link) {
    const sketch = chainLinks.readLink(link);
    const { chain } = new Reading(sketch.rows);
    const wait = chain.wait(sketch.goal);
    const sure = chain.states.filter((k) => wait[k] !== "inf" && !sketch.goal.includes(k));
    const among = (k) => chain.P[k].map((chance, j) => (sure.includes(j) ? chance : ZERO));
    const byHand = substitute(
      sure.map((state) => ({ state, constant: ONE, coefficients: among(state) })),
    );
    return {
      link: chainLinks.writeLink(sketch),
      python: writePython(sketch),
      latex: writeLatex(sketch),
      classes: chain.classes,
      returns: chain.returnTimes,
      reversible: chain.isReversible,
      power: chain.power(5),
      roundedPower: chain.roundedPower(5),
      reach: chain.reach(sketch.goal),
      wait,
      byHand: byHand.solutions.map(({ state, constant }) => [state, constant]),
      longRun: chain.longRun(sketch.start),
    };
  },
  chainLink: (link) => orSlip(() => [chainLinks.writeLink(chainLinks.readLink(link))]),
  pasted: (given) => orSlip(() => [chainLinks.writeLink(readPasted(given))]),
  mendings: ([row, typed]) =>
    new Reading([row, row.map((_, j) => (j ? "0" : "1")), ["1/2", "1/2", "0"]]).mendings(
      0,
      ["a", "b", "c"],
      typed,
    ),
  gallery: () => GALLERY,
  replies: ([rules, texts]) => texts.map((guess) => new Judge(rules).reply(guess)),
};

function asJson(_, value) {
  if (value === Infinity) return "Infinity";
  return ArrayBuffer.isView(value) || value instanceof Map ? [...value] : value;
}

const inputs = JSON.parse(readFileSync(0, "utf8"));
process.stdout.write(JSON.stringify(inputs.map(JOBS[process.argv[2]]), asJson));
