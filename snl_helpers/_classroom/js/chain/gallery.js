// The book's own small chains, as links.

export const GALLERY = {
  "The weather (lesson 1)": "P=4/5,1/5;1/2,1/2&names=dry,wet&start=dry",
  "Gambler's ruin (lesson 3)":
    "P=1,0,0,0,0;1/2,0,1/2,0,0;0,1/2,0,1/2,0;0,0,1/2,0,1/2;0,0,0,0,1&start=1&goal=4",
  "The tiny ring (lesson 4)": "P=0,1/2,1/2;0,1/2,1/2;1/2,1/2,0",
  "A periodic chain (lesson 4)": "P=0,1/2,0,1/2;1/2,0,1/2,0;0,1/2,0,1/2;1/2,0,1/2,0",
  "A reducible chain (lesson 4)":
    "P=0,0,1,0,0,0;0,1/2,0,1/2,0,0;1/3,0,0,0,2/3,0;1/4,1/4,0,0,0,1/2;0,0,1,0,0,0;0,0,0,0,0,1" +
    "&start=1&at=10,95;0,15;55,95;45,15;100,95;95,15",
  "Ehrenfest's urn (lesson 17)": "P=0,1,0,0;1/3,0,2/3,0;0,2/3,0,1/3;0,0,1,0",
};

/** Matrices of noughts, to type into. */
export const BLANKS = Object.fromEntries(
  [2, 3, 4, 5, 6].map((n) => [
    `A blank ${n} by ${n} matrix`,
    `P=${Array(n).fill(Array(n).fill(0)).join(";")}`,
  ]),
);
