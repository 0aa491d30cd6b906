// Matches typed text to games' names, ignoring case, spacing and small typos.

const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen".split(" ");

/**
 * "Phase Ten!" is ["phase", "10"].
 * @param {string} text
 */
function wordsOf(text) {
  const plain = text
    .normalize("NFKD")
    .replace(/[\p{M}'’]/gu, "")
    .toLowerCase()
    .replace(/&/g, " and ");
  return plain.match(/\p{L}+|\p{N}+/gu) ?? [];
}

/** @param {string} word */
const inFigures = (word) => (NUMBERS.includes(word) ? String(NUMBERS.indexOf(word)) : word);

/**
 * Counts the letters to add, drop, change or swap to make `typed` the start of `name`.
 * @param {string} typed
 * @param {string} name
 */
function slips(typed, name) {
  const rows = [Array.from({ length: name.length + 1 }, (_, at) => at)];
  for (let i = 1; i <= typed.length; i++) {
    const row = [i];
    for (let j = 1; j <= name.length; j++) {
      const swapped = i > 1 && j > 1 && typed[i - 1] === name[j - 2] && typed[i - 2] === name[j - 1];
      const changed = rows[i - 1][j - 1] + Number(typed[i - 1] !== name[j - 1]);
      row.push(Math.min(changed, rows[i - 1][j] + 1, row[j - 1] + 1, swapped ? rows[i - 2][j - 2] + 1 : i));
    }
    rows.push(row);
  }
  return Math.min(...rows[typed.length]);
}

/**
 * Counts the typos between typed words and a name. They may start at any of its words, or be reordered.
 * @param {string[]} typed
 * @param {string[]} name
 */
function distance(typed, name) {
  if (typed.every((word) => name.some((other) => other.startsWith(word)))) return 0;
  const joined = typed.join("");
  const least = Math.min(...name.map((_, from) => slips(joined, name.slice(from).join(""))));
  return least <= Math.min(Math.floor(joined.length / 4), 2) ? least : Infinity;
}

/**
 * Says of each game whether it is one of the best matches.
 * @param {string} query
 * @param {string[][]} games the names of each
 */
export function matching(query, games) {
  const all = wordsOf(query);
  // A second try leaves out filler words, as in "the gin game".
  const telling = all.filter((word) => !["rummy", "rum", "the", "game", "card", "cards"].includes(word));
  for (const typed of telling.length ? [all, telling] : [all]) {
    const distances = games.map((names) =>
      Math.min(
        ...names
          .map(wordsOf)
          .flatMap((name) => [distance(typed, name), distance(typed.map(inFigures), name.map(inFigures))]),
      ),
    );
    const best = Math.min(...distances);
    if (best < Infinity) return distances.map((each) => each === best);
  }
  return games.map(() => false);
}
