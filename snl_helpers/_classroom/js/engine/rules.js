// The rules of the game, as in rules.py, and the matrix of one turn, as in matrix.py. No DOM.

/**
 * @typedef {object} Game
 * @property {number} size
 * @property {Map<number, number>} jumps
 * @property {number} sides
 * @property {number} count the number of dice
 * @property {string} finish
 * @property {number} start
 * @property {boolean} chained
 * @property {number | null} again
 * @property {number | null} enter
 */
/** @typedef {{to: number[], chance: number[]}} Row the entries of a row that are not 0 */

/**
 * Entry k is the chance of rolling a total of k.
 * @param {{sides: number, count: number}} dice
 */
export function totalChances({ sides, count }) {
  let ways = [1];
  for (let die = 0; die < count; die++) {
    const more = Array(ways.length + sides).fill(0);
    ways.forEach((n, total) => {
      for (let face = 1; face <= sides; face++) more[total + face] += n;
    });
    ways = more;
  }
  return ways.map((n) => n / sides ** count);
}

/** @param {Game} game @param {number} total */
export function canRoll(game, total) {
  return game.count <= total && total <= game.count * game.sides;
}

/**
 * Where the roll lands before any jump, or null if the piece does not move.
 * @param {Game} game @param {number} square @param {number} roll
 */
export function landing({ size, finish, start, enter }, square, roll) {
  const target = square + roll;
  if (square === size || (square === start && enter !== null && roll !== enter)) return null;
  if (finish === "exact") return target > size ? null : target;
  if (finish === "overshoot") return Math.min(target, size);
  return size - Math.abs(size - (target % (2 * size)));
}

/**
 * The square landed on, and then the end of each jump that is taken from it.
 * @param {Game} game @param {number} square
 */
export function trail({ jumps, chained }, square) {
  const squares = [square];
  let end = jumps.get(square);
  while (end !== undefined) {
    squares.push(end);
    end = chained ? jumps.get(end) : undefined;
  }
  return squares;
}

/**
 * The function that says where a move ends. A jump is taken on landing, never on staying.
 * @param {Game} game
 * @returns {(square: number, roll: number) => number}
 */
export function mover(game) {
  const afterJump = Array.from({ length: game.size + 1 }, (_, square) => {
    const squares = trail(game, square);
    return squares[squares.length - 1];
  });
  return (square, roll) => {
    const landed = landing(game, square, roll);
    return landed === null ? square : afterJump[landed];
  };
}

/** @param {Game} game @param {number} end @param {number} roll */
export function rollsAgain(game, end, roll) {
  return roll === game.again && end !== game.size;
}

/**
 * P, a row for each square. A turn is any number of rolls that earn another, then one that does not.
 * @param {Game} game
 * @returns {Row[]}
 */
export function turnMatrix(game) {
  const chances = totalChances(game);
  const move = mover(game);
  const rows = [];
  const sums = new Float64Array(game.size + 1);
  for (let from = 0; from <= game.size; from++) {
    let square = from;
    let weight = 1; // the chance that the turn gets this far
    const seen = new Map();
    while (weight > 0 && !seen.has(square)) {
      seen.set(square, weight);
      if (game.again === null || !rollsAgain(game, move(square, game.again), game.again))
        weight = 0;
      else [square, weight] = [move(square, game.again), weight * chances[game.again]];
    }
    // If repeated rolls go round a loop, its squares are passed any number of times.
    let laps = 1;
    sums.fill(0);
    for (const [at, reached] of seen) {
      if (weight > 0 && at === square) laps = 1 / (1 - weight / reached);
      for (let roll = game.count; roll < chances.length; roll++) {
        const end = move(at, roll);
        if (!rollsAgain(game, end, roll)) sums[end] += laps * reached * chances[roll];
      }
    }
    rows.push(withoutZeros(sums));
  }
  return rows;
}

/** @param {Float64Array} entries @returns {Row} */
export function withoutZeros(entries) {
  const to = [];
  for (let j = 0; j < entries.length; j++) if (entries[j] > 0) to.push(j);
  return { to, chance: to.map((j) => entries[j]) };
}

/**
 * One random face for each die.
 * @param {Game} game
 */
export function throwDice({ sides, count }) {
  return Array.from({ length: count }, () => 1 + Math.floor(sides * Math.random()));
}

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((a, b) => a + b, 0);
}
