// A small chain, turn by turn, in floating point: one token, or the whole distribution.

/** Total variation distance. @param {number[]} p @param {number[]} q */
export function distance(p, q) {
  return p.reduce((sum, chance, j) => sum + Math.abs(chance - q[j]), 0) / 2;
}

/** The distributions on turns 0 to `last`. @param {number[][]} P @param {number} start @param {number} last */
export function distributions(P, start, last) {
  const found = [P.map((_, j) => Number(j === start))];
  for (let t = 0; t < last; t++) {
    found.push(P.map((_, j) => found[t].reduce((sum, chance, i) => sum + chance * P[i][j], 0)));
  }
  return found;
}

const RECENT = 12;

export class Token {
  /** @param {number[][]} P @param {number} start */
  constructor(P, start) {
    this.P = P;
    this.turn = 0;
    /** The last few states, ending with the present one. */
    this.path = [start];
    /** How many turns have ended on each state. */
    this.visits = P.map(() => 0);
  }

  get state() {
    return this.path[this.path.length - 1];
  }

  get shares() {
    return this.visits.map((count) => count / Math.max(1, this.turn));
  }

  /** @param {number} turns */
  hop(turns) {
    for (let k = 0; k < turns; k++) {
      const row = this.P[this.state];
      let left = Math.random();
      const drawn = row.findIndex((chance) => (left -= chance) < 0);
      const next = drawn < 0 ? row.findLastIndex(Boolean) : drawn; // rounding may leave a little over
      this.visits[next]++;
      if (this.path.push(next) > RECENT) this.path.shift();
    }
    this.turn += turns;
  }
}
