// Joins the corners in a picture into cards, says how sure each is, and groups the cards that lie together.
/**
 * @typedef {{ x: number, y: number }} Point
 *
 * @typedef {object} Corner
 * @property {number} x
 * @property {number} y
 * @property {number} tall the height of its rank, in pixels
 * @property {number} turn clockwise from upright, in radians
 * @property {{ across: number, down: number }} toMiddle the way to the middle of its card, as if it were upright
 * @property {number} onRight the chance that it is a right-hand corner, which only some decks have
 * @property {number} score how sure the finder is that it is a corner
 * @property {number[]} ranks the chances of each of RANKS, of a joker, and of nothing
 * @property {number[]} suits
 *
 * @typedef {object} Seen a card in a picture
 * @property {Corner} corner the one at which to mark it
 * @property {string[]} guesses what it may be, likeliest first
 * @property {boolean} unsure
 * @property {number} meld the same for cards that lie together
 */

export const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
export const SUITS = [..."cdhs"];
const [TEN, JOKER, NOTHING] = [9, 13, 14];
const SURE = 0.85;
const CLOSE = 0.7; // the worst misfit for which a corner may take another's place
const NEARLY = 2.5; // the worst misfit at which two corners may still be on one card

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
/** @param {number[]} a @param {number[]} b */
const dot = (a, b) => sum(a.map((each, place) => each * b[place]));
/** @param {Point} a @param {Point} b */
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** Gives the chance of the rank, or the joker, that the reader thinks likeliest. @param {Corner} corner */
const clearness = ({ ranks }) => Math.max(...ranks.slice(0, NOTHING));

/** Says how sure both networks are that this is a corner. @param {Corner} corner */
function realness(corner) {
  const { score, ranks } = corner;
  // Where one network is much surer than the other, the table is asked.
  const isWorthAsking = Math.max(score, clearness(corner)) > 0.95 || (score > 0.7 && ranks[NOTHING] < 0.8);
  return Math.max((1 - ranks[NOTHING]) * Math.min(score / 0.8, 1), isWorthAsking ? 0.6 : 0);
}

/** Gives the chance that any of some corners is real. @param {Corner[]} corners */
const cardness = (corners) => 1 - corners.reduce((product, corner) => product * (1 - realness(corner)), 1);

/** Gives the middle of a corner's card. @param {Corner} corner */
function middleOf({ x, y, turn, toMiddle: { across, down }, onRight }) {
  const [cos, sin, aside] = [Math.cos(turn), Math.sin(turn), onRight > 0.5 ? -across : across];
  return { x: x + aside * cos - down * sin, y: y + aside * sin + down * cos };
}

/** Gives the chance of each card, if this is a corner at all. @param {Corner} corner */
function chances({ ranks, suits }) {
  const cards = [...RANKS.flatMap((_, rank) => suits.map((suit) => ranks[rank] * suit)), ranks[JOKER]];
  const total = sum(cards);
  return cards.map((chance) => chance / total);
}

/**
 * Measures how far one corner is from where another expects it, in standard deviations squared.
 * @param {Corner} from @param {Corner} to @param {boolean} isOnRight @param {boolean} isOtherOnRight
 */
function surprise(from, to, isOnRight, isOtherOnRight) {
  const isFarEnd = Math.cos(from.turn - to.turn) < 0;
  const isFarSide = isFarEnd === (isOnRight === isOtherOnRight);
  const side = Math.max(isOnRight ? from.onRight : 1 - from.onRight, 0.01);
  // Equal cards side by side differ from the top of one card only in that both corners are left-hand ones.
  if (!isFarEnd && (!isFarSide || side < 0.3)) return Infinity;
  const across = isFarSide ? from.toMiddle.across * (isOnRight ? -2 : 2) : 0;
  const down = isFarEnd ? from.toMiddle.down * 2 : 0;
  const angle = Math.atan2(to.y - from.y, to.x - from.x) - from.turn - Math.atan2(down, across);
  // The finder knows the way across a card better than the distance, though a slanting view bends the diagonal.
  const [aside, further] = [2 * Math.sin(angle / 2), Math.log(apart(from, to) / Math.hypot(across, down))];
  return (aside / (isFarEnd ? 0.25 : 0.16)) ** 2 + (further / 0.26) ** 2 - 2 * Math.log(side);
}

/** Measures how well two corners agree on their card. One that is hard to read agrees a little with any. @param {Corner} a @param {Corner} b */
function likeness(a, b) {
  const [mine, theirs] = [chances(a), chances(b)];
  const same = dot(mine, theirs) / Math.hypot(...mine) / Math.hypot(...theirs);
  // A pip is sometimes read as the other suit of its colour, which is its place in SUITS from the other end.
  const sameColour = dot(a.ranks.slice(0, JOKER), b.ranks) * dot(a.suits, [...b.suits].reverse());
  const doubt = 2 - realness(a) * realness(b) - clearness(a) * clearness(b);
  return same + sameColour / 5 + doubt / 3;
}

/** Measures how badly two corners fit on one card. Below 1, they do. @param {Corner} a @param {Corner} b */
function misfit(a, b) {
  const sides = [true, false].flatMap((p) => [true, false].map((q) => surprise(a, b, p, q) + surprise(b, a, q, p)));
  return (Math.min(...sides) + (Math.sin(a.turn - b.turn) / 0.2) ** 2 - 7 * Math.log(likeness(a, b))) / 16;
}

/** Says whether two corners are the two figures of one 10, which is the only rank that is wide. @param {Corner} a @param {Corner} b */
const isOneTen = (a, b) => a.ranks[TEN] * b.ranks[TEN] > 0.5 && apart(a, b) < Math.max(a.tall, b.tall) * 0.55;

/** Drops faint corners that are echoes of a clear one, or are nothing like the size of the rest. @param {Corner[]} corners */
function likely(corners) {
  const clear = corners.filter((corner) => realness(corner) > SURE);
  const isEcho = (/** @type {Corner} */ corner, /** @type {Corner} */ other) =>
    realness(other) > realness(corner) && apart(corner, other) < Math.max(corner.tall, other.tall) * 0.6;
  return corners.filter((corner) => {
    if (clear.includes(corner)) return !clear.some((other) => other.score > corner.score && isOneTen(corner, other));
    const isOddSize = clear.length > 1 && clear.every(({ tall }) => Math.abs(Math.log(tall / corner.tall)) > 0.9);
    return realness(corner) > 0.15 && !isOddSize && !corners.some((other) => isEcho(corner, other));
  });
}

/** Doubts every right-hand corner, unless one of them shows that this deck has four. @param {Corner[]} corners */
function sided(corners) {
  const hasFour = corners.some((corner) => corner.onRight > SURE && realness(corner) > 0.5);
  return hasFour ? corners : corners.map((corner) => ({ ...corner, onRight: Math.min(corner.onRight, 0.25) }));
}

/** Groups corners by card, joining the best fits first. @param {Corner[]} corners */
function joined(corners) {
  const cardOf = new Map(corners.map((corner) => [corner, [corner]]));
  const pairs = corners.flatMap((a, place) => corners.slice(0, place).map((b) => ({ a, b, misfit: misfit(a, b) })));
  for (const { a, b } of pairs.filter((pair) => pair.misfit < 1).sort((p, q) => p.misfit - q.misfit)) {
    const [mine, theirs] = [cardOf.get(a) ?? [], cardOf.get(b) ?? []];
    if (mine === theirs || mine.some((one) => theirs.some((other) => misfit(one, other) > NEARLY))) continue;
    mine.push(...theirs);
    for (const corner of theirs) cardOf.set(corner, mine);
  }
  const cards = new Set(cardOf.values());
  for (const card of cards) if (card.length === 1 && rejoin(card[0], cards, new Set([card]))) cards.delete(card);
  for (const card of cards) {
    const home = card.length === 1 && [...cards].find((other) => completes(card[0], other));
    if (!home) continue;
    home.push(...card);
    cards.delete(card);
  }
  return [...cards];
}

/** Says whether a corner is just where a card's other three put the fourth, whichever side it seems to be on. @param {Corner} corner @param {Corner[]} card */
function completes(corner, card) {
  if (card.length !== 3) return false;
  return card.some((opposite) => {
    const [a, b] = card.filter((other) => other !== opposite);
    const isThere = apart(corner, { x: a.x + b.x - opposite.x, y: a.y + b.y - opposite.y }) < corner.tall / 2;
    return isThere && Math.cos(opposite.turn - corner.turn) < -0.8 && likeness(corner, opposite) > 0.15;
  });
}

/**
 * Puts a corner on a card in the place of another, if that one can move to a further card, and says whether it did.
 * In a row of equal cards, one corner that was joined to its neighbour's card leaves a spare corner at each end.
 * @param {Corner} corner @param {Set<Corner[]>} cards @param {Set<Corner[]>} tried
 * @returns {boolean}
 */
function rejoin(corner, cards, tried) {
  for (const card of cards) {
    if (tried.has(card)) continue;
    const [rival, ...more] = card.filter((other) => misfit(corner, other) > NEARLY);
    if (more.length || !card.some((other) => misfit(corner, other) < CLOSE)) continue;
    if (rival && !rejoin(rival, cards, tried.add(card))) continue;
    card[rival ? card.indexOf(rival) : card.length] = corner;
    return true;
  }
  return false;
}

/** Says whether a lone corner nearly fits on another card, and so may count that card twice. @param {Corner[]} card @param {Corner[]} other */
function mayRepeat([corner, ...rest], other) {
  if (rest.length || other.includes(corner)) return false;
  const isWeaker = other.length > 1 || realness(corner) <= realness(other[0]);
  return isWeaker && other.every((each) => misfit(corner, each) < NEARLY);
}

/** Weighs what a card's corners say. @param {Corner[]} corners @param {Corner[][]} cards @param {(card: string) => string} nameOf */
function judged(corners, cards, nameOf) {
  const each = corners.map(chances);
  /** @type {Map<string, number>} */
  const weights = new Map();
  [...RANKS.flatMap((rank) => SUITS.map((suit) => rank + suit)), "joker"].forEach((card, place) => {
    const weight = each.reduce((product, chances, n) => product * (chances[place] + 1e-4) ** realness(corners[n]), 1);
    weights.set(nameOf(card), (weights.get(nameOf(card)) ?? 0) + weight);
  });
  const ranked = [...weights].sort((a, b) => b[1] - a[1]);
  const chance = (cardness(corners) * ranked[0][1]) / sum([...weights.values()]);
  const unsure = chance < SURE || !ranked[0][0] || cards.some((other) => mayRepeat(corners, other));
  const [corner] = [...corners].sort((a, b) => a.y - b.y);
  return { corner, guesses: ranked.map(([name]) => name).filter(Boolean), unsure, meld: 0 };
}

/** Numbers the groups of cards that touch or nearly touch. @param {Seen[]} cards */
function numberMelds(cards) {
  // All the cards are of one size, which their median gives better than any one corner does.
  const sizes = cards.map(({ corner }) => apart(corner, middleOf(corner))).sort((a, b) => a - b);
  const reach = sizes[sizes.length >> 1] * 1.65;
  /** @param {Seen} card @param {number} meld */
  const spread = (card, meld) => {
    card.meld = meld;
    for (const other of cards)
      if (!other.meld && apart(middleOf(card.corner), middleOf(other.corner)) < reach) spread(other, meld);
  };
  const inReadingOrder = [...cards].sort((a, b) => a.corner.x + 2 * a.corner.y - (b.corner.x + 2 * b.corner.y));
  for (const [place, card] of inReadingOrder.entries()) if (!card.meld) spread(card, place + 1);
}

/**
 * Lists the cards, meld by meld and from left to right.
 * @param {Corner[]} corners
 * @param {(card: string) => string} nameOf gives cards that count alike one name, and "" to those not in the game
 * @returns {Seen[]}
 */
export function cardsAmong(corners, nameOf = (card) => card) {
  const groups = joined(sided(likely(corners))).filter((each) => cardness(each) > 0.5);
  const cards = groups.map((each) => judged(each, groups, nameOf)).sort((a, b) => a.corner.x - b.corner.x);
  numberMelds(cards);
  return cards.sort((a, b) => a.meld - b.meld);
}
