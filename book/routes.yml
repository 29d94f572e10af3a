# The two ways through the book, and what each lesson needs. The front page's lists, the map, the
# table in teaching.md and the links at the foot of a lesson all come from here: run `make manual`.
routes:
  game:
    lessons: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 19, 20, 21]
    ending: You have gone from an empty board to a loaded die. The course proves what the game took on trust.
  course:
    lessons: [1, 2, 3, 4, 15, 16, 17, 18, 22, 23, 24, 25, 26, 27]
    ending: You now have the definitions, theorems and methods of a first course in stochastic processes. The game puts them to work.

# `needs` are needed throughout, and `also` in part. `tile` is a column, a row and a name on the map.
lessons:
  1:
    needs: []
    teaches: 'States, the Markov property, the transition matrix, the chance of a path, pmf and cdf, checking by simulation'
    tile: [1.5, 0, No jumps]
  2:
    needs: [1]
    teaches: 'Products of transition matrices, quantiles, geometric tails, how rules enter a model'
    tile: [1.5, 1, Snakes]
  3:
    needs: [2]
    teaches: 'First-step analysis, absorbing chains, the fundamental matrix, variance, gambler''s ruin'
    tile: [1.5, 2, Absorbing]
  4:
    needs: [3]
    also: eigenvalues
    teaches: 'Classes, period, stationary distributions, convergence and its speed, Perron–Frobenius'
    tile: [0, 3, Round]
  5:
    needs: [3]
    also: 4 for one proof
    teaches: 'Estimation, the renewal theorem (step 5 of its proof is needed only for dice that cannot roll 1, as in its exercise 4 and lesson 10), length bias, Wald''s identity'
    tile: [1, 3, In your head]
  6:
    needs: [2]
    also: 4 for the last section
    teaches: 'Entropy, its split by conditioning, quasi-stationary distributions'
    tile: [2.8, 1, Entropy]
  7:
    needs: [2]
    teaches: 'Comparing two independent random variables, and why means mislead'
    tile: [4, 3, Duels]
  8:
    needs: [5, 7]
    teaches: 'Optimising a formula, scaling limits, and a fit against an argument'
    tile: [3, 5, One or two]
  9:
    needs: [7, 8]
    teaches: 'Non-transitive comparisons, races of three'
    tile: [4, 6, No best]
  10:
    needs: [3, 5]
    also: the first section of 8
    teaches: 'Several absorbing states, exact limits, a proof by induction and a bound'
    tile: [3, 6, Stuck]
  11:
    needs: [2]
    teaches: 'Breadth-first search, Dijkstra''s algorithm, A\* search'
    tile: [0, 1, Shortest]
  12:
    needs: [3]
    also: 5 and 7 for two exercises
    teaches: 'Modelling: choosing and enlarging the state'
    tile: [2, 3, Your rules]
  13:
    needs: [4, 10]
    teaches: 'A long proof, with a chain whose chances change at each step'
    tile: [2, 7, Harmonic]
  14:
    needs: [3, 11]
    also: 7 for one section
    teaches: 'Branch and bound, with a bound from a game in which one may choose'
    tile: [0, 2, Best die]
  15:
    needs: [4]
    teaches: 'Stopping times, recurrence, existence and uniqueness of $\pi$, the ergodic theorem, coupling, mixing time'
    tile: [0, 4.5, Meeting]
  16:
    needs: [15]
    teaches: 'Countable chains: least solutions, birth and death, the test by sums, random walks, positive and null recurrence'
    tile: [0, 6, Endless]
  17:
    needs: [15]
    teaches: 'Reversal, detailed balance, walks on graphs, the Ehrenfest urn, PageRank'
    tile: [1, 6, Backwards]
  18:
    needs: [15, 17]
    teaches: 'Metropolis–Hastings, temperature, burn-in, error bars for correlated samples'
    tile: [1, 7, To order]
  19:
    needs: [3]
    also: 8 and 14 for a section each
    teaches: 'Policies, Bellman''s equation, policy and value iteration, a proof of optimality'
    tile: [3, 3, Choice]
  20:
    needs: [7, 12, 19]
    teaches: 'Chains of pairs, games that may not end, zero-sum games and their value'
    tile: [3, 4, Rivals]
  21:
    needs: [6]
    also: 5 for Wald's identity, 15 for the strong Markov property and 3 for one exercise
    teaches: 'Likelihood, fitting a chain, selection bias, relative entropy, sequential tests, testing the Markov property'
    tile: [4, 0, Loaded]
  22:
    needs: [16]
    teaches: 'Generating functions, moments, random sums, the Poisson distribution, first passage for the simple walk'
    tile: [0, 8, Polynomial]
  23:
    needs: [22]
    teaches: 'Branching processes, moments by generation, extinction as a fixed point, criticality, total progeny'
    tile: [0, 9, Families]
  24:
    needs: [22]
    teaches: 'Conditional expectation, martingales, optional stopping, waits for patterns, the maximal inequality'
    tile: [1, 9, A fair bet]
  25:
    needs: [22]
    teaches: 'Exponential waits, competing clocks, the Poisson process in three forms, merging, thinning, the waiting paradox, changing rates'
    tile: [1.4, 8, No turns]
  26:
    needs: [25]
    teaches: 'Generators, jump chains, hitting times, the forward and backward equations, the matrix exponential, the long run in continuous time'
    tile: [2.7, 8, Minutes]
  27:
    needs: [26]
    also: 17 for detailed balance
    teaches: 'Birth and death in continuous time, explosion, the Yule process, detailed balance, queues, the formulas of Little and Erlang'
    tile: [4, 8, Waiting]
