// Scores if it can, loses a card only if it must, and otherwise picks by the seed.
const readline = require("node:readline");

/** @param {{scored: boolean, lost: boolean}} option */
const merit = (option) => Number(option.scored) - Number(option.lost);

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const { options, seed } = JSON.parse(line);
  const most = Math.max(...options.map(merit));
  const best = options.filter((option) => merit(option) === most);
  console.log(JSON.stringify([best[seed % best.length].move]));
});
