// The shapes that the table's scripts share. No page loads this file. scorekeeper/web/table/state.py makes the State.

/** @typedef {"melded" | "held" | "score"} PartName */
/** @typedef {{ held?: string | number, melded?: string | number, score?: number, sat_out?: boolean }} Hand */
/** @typedef {{ dealer: number, starts: number }} Deal */

/**
 * A bound on one part of a hand, as in scorekeeper/rummy/sheet/limits.py.
 * @typedef {object} Limit
 * @property {PartName} part
 * @property {"points" | "total" | "cards"} of
 * @property {string} says
 * @property {number} [least]
 * @property {number} [most]
 * @property {number} [step]
 * @property {number[]} [gaps]
 * @property {boolean} [down] it binds only those who made their contract, or only those who didn't
 */

/**
 * @typedef {object} Key
 * @property {string} card what a tap writes down
 * @property {string} label
 * @property {number} points
 * @property {boolean} wild
 * @property {number} copies how many the decks hold
 * @property {boolean} [heldOnly] the card is never melded, so it can't be on the table
 * @property {string[]} serves the real cards that it stands for
 * @property {string} [copyOf] the card that it is, where it only counts differently
 */

/** @typedef {[points: number, cards: string][]} ValueKeys */
/** @typedef {{ keys: Key[], sums: number[], values: Record<string, ValueKeys> | null }} Keyboard */
/** @typedef {{ step: number, limits: Limit[], buys: number | null }} Bounds */
/** @typedef {Keyboard & Bounds} Plan what the pad needs for one hand */

/**
 * @typedef {object} Round
 * @property {number} shown the number that the table calls it
 * @property {"done" | "open" | "to_come" | "skipped" | "struck" | "uncounted"} state
 * @property {number[]} seats
 * @property {number[]} benched those who are not dealt in
 * @property {number[]} mayReturn those of them who may come back
 * @property {Deal | null} deal null where it waits for scores
 * @property {Record<number, number>} plans each seat's place in State.plans
 * @property {Record<number, number>} scores
 * @property {boolean} adds whether a change to it is plain addition
 * @property {Record<number, string>} problems why a hand can't be scored
 * @property {Record<number, Hand>} offers what a wanted hand was before
 */

/**
 * @typedef {object} GameEvent
 * @property {string} key
 * @property {string} label
 * @property {string | null} group
 * @property {boolean} onlyOut
 * @property {boolean} tapped
 * @property {boolean} own
 * @property {number | null} most
 * @property {boolean} counter
 * @property {boolean} standsIn whether it takes the place of a hand
 * @property {number[]} worths its points for each count, as far as it only adds to its earner's score
 * @property {number[] | null} unmelded the same with nothing on the table, if that differs
 */

/** @typedef {{ keys: string[], of: "out" | "table" | "melded", says: string, least?: number, most?: number }} EventLimit */
/** @typedef {[symbol: string, name: string, colour: string]} Suit */
/** @typedef {{ look: string, noun: string, signs: Record<string, string>, suits: Record<string, Suit> }} Pack */

/**
 * @typedef {object} Asks
 * @property {Record<"out" | "other" | "void", PartName[]>} parts
 * @property {boolean} bare whether each is just given a score, and no one goes out
 * @property {boolean} made
 * @property {boolean} adds whether a score is the sum of its own hand and bonuses
 * @property {GameEvent[]} events
 * @property {EventLimit[]} eventLimits
 * @property {{ ranks: string[], points: number | null } | null} cut the ranks that may be cut, and what they then count
 * @property {Pack} pack
 * @property {string | null} ownEvent the event that is a way of going out with no cards
 * @property {boolean} upcard
 * @property {boolean} upcardSuit
 * @property {{ upcard: string, limit: Limit | null }[]} outLimits by the upcard's rank, or "" if there is none
 */

/** @typedef {{ key: string, label: string, restores: Record<string, any> | null }} Undoable */
/** @typedef {"round" | "contract" | "to_count" | "noOne" | "nothingMelded" | "reminder" | "cap" | "whoIsIn" | "went_out" | "out" | "no_cards" | "out_with_none"} Word */

/**
 * @typedef {object} State
 * @property {number} version
 * @property {string} assets the version of the scripts that it is meant for
 * @property {string} token
 * @property {string} rules
 * @property {string | null} next the address of the game that the table went on to
 * @property {string | null} wholeHand the address at which the referee counts a hand
 * @property {Record<number, string>} names
 * @property {number[]} seats the sheet's columns
 * @property {boolean} partnered whether they are sides
 * @property {Record<number, number>} totals
 * @property {number | null} target
 * @property {number | null} current null once the game is over
 * @property {boolean} awaitsEnd whether the game will end once its blanks are filled
 * @property {boolean} copied
 * @property {string[]} oddRounds those that were thrown in, skipped or repeated, each beginning with its row's number
 * @property {string} fromElsewhere the last change in words, if another phone made it
 * @property {Record<string, { value: any, key: string }>} facts by slot
 * @property {Undoable[]} undo newest first
 * @property {Record<number, Round>} rounds those on the page
 * @property {number} lastRound
 * @property {boolean} endless whether more rounds may follow the last
 * @property {Deal[]} dealsAhead after the last round, once round the table; none if scores decide it
 * @property {number} addsThrough the last round after those on the page that is sure to be plain addition
 * @property {(Bounds & { keyboard: number })[]} plans
 * @property {Keyboard[]} keyboards
 * @property {Asks} asks
 * @property {Record<Word | "ask_cards" | "ask_total" | "ask_out" | "show_melded" | "show_held", string>} words
 */

/**
 * One slot's new value, and the form fields that enter it.
 * @typedef {{ slot: string, value: any, fields: Record<string, string | number>, offer?: Hand }} Change
 */

/** @typedef {{ words: string, choice: string }} Option */
/** @typedef {{ words: string, rows_on: number, and_later: boolean, odd_rounds: string[] }} DealOption */
/** @typedef {{ mine: Option, theirs: Option } | { deals: DealOption[] }} Question */

/**
 * An action in the outbox.
 * @typedef {object} Entry
 * @property {string} id
 * @property {number} at its place in the order of sending
 * @property {string} game
 * @property {string} url
 * @property {string} where
 * @property {string} label
 * @property {Change[]} changes
 * @property {string[]} seen the actions that it was made on top of
 * @property {string[]} [oddRounds] the odd rounds that the phone knew of, which say what deal it was made for
 * @property {string[]} [insteadOf] the ids of the entries that it took the place of
 * @property {Entry[]} [folded] the entries that were turned back and became part of this one, for Undo
 * @property {string} [undoes]
 * @property {boolean} [tried]
 * @property {number} [faults]
 * @property {string} [choice]
 * @property {{ error: string, question?: Question, version?: number } | null} [refused]
 */

/**
 * @typedef {object} Reply
 * @property {number} status 0 with no connection
 * @property {string} [html]
 * @property {State} [state]
 * @property {string} [error]
 * @property {{ label: string, url: string }} [way] a button that leads on from the error
 * @property {string} [notice]
 * @property {string} [about] the slot that the notice is about
 * @property {Question} [question]
 * @property {string[]} [cards]
 */

/**
 * One part of a hand while it is being entered: cards, a sum such as "35+5×12", or words, with their cards once read.
 * @typedef {object} Part
 * @property {string[]} [cards]
 * @property {string} [sum]
 * @property {string} [words]
 * @property {boolean} [refused] the server would not take the words
 * @property {boolean} [minus] a bare score is below 0
 * @property {boolean} [closed] the next digit starts a new term
 * @property {boolean} [untouched] it is as it was saved
 * @property {boolean} [flipped] only its sign has changed, so a digit still replaces it
 * @property {boolean} [offered] it is only a suggestion, which any key replaces
 */

/**
 * @typedef {object} Draft
 * @property {Part | null} held
 * @property {Part | null} melded
 * @property {Part | null} [score]
 * @property {string[]} [events] where bonuses are counted, they are saved with the hand
 * @property {string} replaces the actions that were known when it was opened, and this phone's own since
 * @property {string[]} [oddRounds] the odd rounds that were known then
 * @property {string} saw the hand that the sheet had then, as JSON
 * @property {boolean} corrects
 * @property {PartName} [part]
 * @property {boolean} [made]
 * @property {boolean} [big]
 * @property {PartName[]} [unadded] the sums that still lack a picture's cards
 * @property {number} [at]
 */

export {};
