"""Every setting as a plain question, in the sections in which players look for it. Common questions come first."""

from scorekeeper.book.phrasing import could_have_sides, has_opening
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import LONGEST_LABEL, LONGEST_PROSE, MOST_MELDS, MOST_POINTS
from scorekeeper.rummy.rules.settings.scoring import WITH_KNOCK_OUTS, WITHOUT_CARDS
from scorekeeper.rummy.rules.validation import MOST
from scorekeeper.rummy.sheet.scoring import WAYS, scoring_of

from . import question as when
from .card_controls import Cards, PackChoice, Values
from .controls import YES_NO, ByCount, ByTotal, Choice, ChoiceOr, Name, Number, Players, Text
from .list_controls import Events, Rounds
from .other_controls import EventTicks, OutNeeds, OwnWords
from .question import Question, Section


def _needs_runs(rules: Rules) -> bool:
    return bool(rules.pure_runs_needed or rules.runs_needed) or (when.runs(rules) and not when.contracts(rules))


_BONUS = Number(0, 1000, "points")
NAME = Question("name", "What do you call your rules?", Name(LONGEST_LABEL))

# fmt: off
SECTIONS = (
    Section("knocking", "Knocking", (
        Question("gin.knock_limit", "How much deadwood may you knock with?",
                 ChoiceOr({"upcard": "The first card turned up says"}, "A fixed limit", Number(0, 100, "or less")),
                 when.gin, "Deadwood is the points in cards that are in no set or run."),
        Question("gin.gin_bonus", "What is the bonus for gin?", _BONUS, when.gin),
        Question("gin.undercut_bonus", "What is the bonus for an undercut?", _BONUS, when.gin),
        Question("gin.box_bonus", "At the end, what is each hand won (a box) worth?", _BONUS, when.gin),
        Question("gin.game_bonus", "What is the bonus for winning the game?", _BONUS, when.gin),
    ), (
        Question("gin.big_gin_bonus", "What is the bonus for big gin, with every card melded?", _BONUS, when.gin),
        Question("gin.tie_undercuts", "Does equal deadwood undercut the knocker?", YES_NO, when.gin),
        Question("gin.shutout", "What does the winner get if the other never scored?",
                 ChoiceOr({"double": "Their whole score doubled"}, "This in place of the game bonus", _BONUS),
                 when.gin),
        Question("gin.spade_doubles", "Does a spade turned up double the hand?", YES_NO,
                 lambda rules: when.gin(rules) and rules.gin.knock_limit == "upcard"),
    )),
    Section("rounds", "Rounds", (
        Question("deal", "How many cards are dealt?",
                 ChoiceOr({None: "Each round has its own"}, "A usual number", ByCount(1, MOST["deal"], "cards each"))),
        Question("rounds", "Which rounds do you play?", Rounds(),
                 hint="A contract is the sets and runs that you need to go down. If you just play to a score, "
                      "you need no rounds here."),
        Question("progress", "If you don’t make your contract, what do you play next round?",
                 Choice({"together": "The next one, like everyone", "each_player": "The same one again"}),
                 lambda rules: any(round.contract or round.says for round in rules.rounds)),
        Question("next_dealer", "Who deals the next round?",
                 Choice({"left": "The next, clockwise", "winner": "The round’s winner", "loser": "The round’s loser"})),
    ), (
        Question("void_redeals", "If no one goes out, does the same player deal again?", YES_NO),
        Question("extra_for_dealer", "Does the dealer take an extra card?", YES_NO),
        Question("second_hand", "Are there more cards to pick up when your hand is empty?",
                 Choice({"none": "No", "foot": "A foot for each player", "pot": "A pot for each side"}),
                 when.melds_on_table),
        Question("second_hand_size", "How many cards are in it?", Number(1, MOST["deal"], "cards"),
                 lambda rules: rules.second_hand != "none"),
    )),
    Section("values", "Card values", (
        Question("values", "What is each card worth?", Values(),
                 hint="Leave the points empty for cards that count their own number."),
    ), (
        Question("hand_cap", "Is there a most that one hand can count?",
                 ChoiceOr({None: "No"}, "Yes", Number(1, MOST_POINTS, "points at most"))),
    )),
    Section("wilds", "Wild cards", (
        Question("wild", "Which cards are wild?", Cards(usual=("joker", "2"), another="Another wild card")),
        Question("wild_limit", "How many cards in a set or run may be wild?",
                 ChoiceOr({"unlimited": "Any number", "half": "Up to half", "under_half": "Fewer than half"},
                          "A fixed number", ByCount(0, 14, "wild at most", "cards")), when.wilds),
        Question("wild_limit_lasts", "Does that limit still hold when you lay off?", YES_NO,
                 lambda rules: when.wilds(rules) and rules.wild_limit != "unlimited" and rules.lay_off != "never"),
        Question("wild_swap", "If you play the card that a wild stands for, may the wild move to another meld?",
                 Choice({"any": "Yes, any wild", "jokers": "Only a joker", "none": "No, it stays in its meld",
                         "fixed": "You can’t replace a wild"}),
                 lambda rules: when.wilds(rules) and rules.lay_off != "never"),
        Question("wild_as_itself", "Is a wild card in its own place just an ordinary card?",
                 Choice({True: "Yes", False: "No", "runs": "Only in a run", "sets": "Only in a set"}), when.wild_ranks),
    ), (
        Question("cut_wild", "Is a card cut each round, to make its rank wild?", YES_NO),
        Question("min_naturals", "How many real cards must a set or run have?", Number(0, 14, "at least"), when.wilds),
        Question("wilds_touch", "May two wilds lie side by side?",
                 Choice({"anywhere": "Yes", "sets_only": "Only in a set", "nowhere": "Never"}), when.wilds),
        Question("wild_swap_in_sets", "May a wild be taken from a set, as well as from a run?", YES_NO,
                 when.wilds_move),
        Question("end_wilds_move", "May a wild at the end of a run move to the other end?", YES_NO, when.wilds),
        Question("when_wild_freed", "How soon may you take a wild from a meld?",
                 Choice({"laying_off": "Once you may lay off", "going_down": "As you go down",
                         "any_time": "Even before going down"}), when.wilds_move),
        Question("who_frees_wild", "May you take a wild from your own meld?",
                 Choice({"anyone": "Yes", "not_own_meld": "No, only from others’"}), when.wilds_move),
        Question("freed_wild", "What do you do with a wild that you take?",
                 Choice({"stays_on_table": "Leave it, or move it to another meld", "play_at_once": "Play it at once",
                         "to_hand": "Keep it in your hand"}), when.wilds_move),
        Question("wild_upcard", "What if a wild is turned up to start the discards?",
                 Choice({"stays": "It stays there", "buried": "It goes back in the stock"}),
                 lambda rules: when.wilds(rules) and rules.discards and not rules.extra_for_dealer),
    )),
    Section("melds", "Sets and runs", (
        Question("ace", "Where can an ace go in a run?",
                 Choice({"high": "High", "low": "Low", "either": "Either", "wrap": "Round the corner"}), when.aces),
        Question("run_suits", "May a run mix suits?", Choice({"any": "Yes", "same": "No"}), when.runs),
        Question("set_suits", "May a set have two cards of one suit?", Choice({"any": "Yes", "distinct": "No"})),
        Question("contract_sizes", "May you go down with more cards than the contract asks for?",
                 Choice({"at_least": "Yes", "exact": "No, exactly the contract"}), when.contracts),
        Question("same_rank_sets", "May you have two sets of the same number?", YES_NO, when.melds_on_table),
        Question("same_suit_runs", "May two runs in your contract be in the same suit?",
                 Choice({"any": "Yes", "not_touching": "If they don’t join up", "gap_2": "With a gap of two cards",
                         "never": "Never"}), lambda rules: when.contracts(rules) and rules.run_suits == "same"),
    ), (
        Question("run_min", "How short may a run be?",
                 ChoiceOr({None: "We play no runs"}, "We play runs", Number(2, 14, "cards"))),
        Question("set_min", "How small may a set be?", Number(2, 14, "cards")),
        Question("set_max", "How big may a set grow?",
                 ChoiceOr({None: "No limit"}, "A limit", Number(2, 60, "cards at most"))),
        Question("runs_from_3", "May a run go below the 3?", Choice({False: "Yes", True: "No, not even with a wild"}),
                 lambda rules: when.aces(rules) and rules.ace == "high"),
        Question("pure_runs_needed", "How many runs with no wild do you need before any meld counts?",
                 Number(0, MOST_MELDS, "pure runs"), _needs_runs),
        Question("runs_needed", "How many runs in all do you need before your other melds count?",
                 Number(0, MOST_MELDS, "runs"), _needs_runs),
        Question("long_meld", "Does a long meld have a name, as a canasta has?",
                 ChoiceOr({None: "No"}, "Yes", Number(2, 14, "cards or more")), when.melds_on_table,
                 "What it earns goes under “Bonuses”, and its name under “In our own words”."),
        Question("never_melded", "Which cards can never be melded?", Cards(usual=("red 3",))),
        Question("melded_last", "Which cards can be melded only as you go out?", Cards(usual=("black 3",)),
                 when.melds_on_table),
    )),
    Section("opening", "Opening", (
        Question("opening", "Must your first melds be worth a certain amount?",
                 ChoiceOr({None: "No"}, "Yes", ByTotal(0, MOST_POINTS, "points to open")),
                 lambda rules: when.melds_on_table(rules) or has_opening(rules),
                 "If it goes by your total, the first line also covers any lower total. A round can have its own."),
        Question("opening_wilds", "What does a wild count towards it?",
                 Choice({"own_value": "Its own value", "stands_for": "The card that it stands for"}),
                 lambda rules: has_opening(rules) and when.wilds(rules)),
    )),
    Section("buying", "Buying", (
        Question("buying", "May you take a discard out of turn?", YES_NO,
                 lambda rules: rules.buying or (rules.discards and not when.gin(rules)),
                 "Some call it buying, and some say “May\u00a0I?”"),
        Question("buy_penalty", "How many extra cards come with a buy?", Number(0, 5, "from the stock"), when.buying),
        Question("buy_limit", "How many buys does each player get in a round?",
                 ChoiceOr({None: "No limit"}, "A limit", Number(0, 20, "at most")), when.buying),
        Question("buy_priority", "If several want the card, who gets it?",
                 Choice({"nearest": "Whoever plays soonest", "first_to_ask": "Whoever asked first"}), when.buying),
        Question("buy_when_down", "May you buy once you are down?", YES_NO, when.buying),
        Question("buy_timing", "When is a buy settled?",
                 Choice({"after_draw": "After the player in turn draws", "before_draw": "Before they draw"}),
                 when.buying),
    )),
    Section("laying-off", "Laying off", (
        Question("lay_off", "When may you add cards to melds on the table?",
                 Choice({"any_time": "On any turn", "once_down": "As soon as you are down",
                         "next_turn": "From the turn after going down", "after_knock": "Only after a knock",
                         "never": "Never"})),
    ), (
        Question("lay_off_on", "Whose melds may you add to?",
                 Choice({"any_meld": "Anyone’s", "own_side": "Only your own or your partner’s"}), when.laying_off),
        Question("suits_last", "Must a card that you add follow the rules about suits?", YES_NO,
                 lambda rules: rules.lay_off != "never"
                 and (rules.set_suits == "distinct" or (when.runs(rules) and rules.run_suits == "same"))),
        Question("rearranging", "May you take apart and rearrange the melds on the table?", YES_NO, when.laying_off),
    )),
    Section("turns", "Turns", (
        Question("last_discard", "Do you discard when you go out?",
                 Choice({"optional": "If you like", "required": "You must", "barred": "You may not",
                         "floating": "You must, or float until you can"}), when.discards),
        Question("last_turn", "When someone goes out, do the others get one more turn?", YES_NO,
                 lambda rules: not when.gin(rules)),
    ), (
        Question("draw", "How many cards do you draw from the stock?", ByCount(1, MOST["draw"], "a turn")),
        Question("discards", "Does a turn end with a discard?", Choice({True: "Yes", False: "No, you play or draw"}),
                 lambda rules: when.melds_on_table(rules) or not rules.discards),
        Question("take_discards", "How many discards may you pick up?",
                 Choice({"top": "Only the top one", "several": "Several, if you play the deepest",
                         "pile_to_meld": "All, if you meld the top one", "pile": "All, whenever you like"}),
                 when.discards),
        Question("pile_freezes", "Can the pile be frozen, so that it takes a natural pair?", YES_NO,
                 lambda rules: when.whole_pile(rules) or (rules.discards and rules.pile_freezes),
                 "It is frozen by a wild in it, and until you have melded."),
        Question("pile_blocked_by", "Which cards on top stop anyone taking the pile?", Cards(usual=("black 3",)),
                 lambda rules: when.whole_pile(rules) or (rules.discards and rules.pile_blocked_by)),
        Question("take_wild_discard", "May you pick up a discarded wild?", YES_NO,
                 lambda rules: rules.discards and when.wilds(rules)),
        Question("take_discard_when_down", "May you pick up a discard once you are down?", YES_NO,
                 lambda rules: rules.discards and when.melds_on_table(rules)),
        Question("throw_back", "May you throw back the discard that you just took?", YES_NO, when.discards),
        Question("wild_last_discard", "May you go out by discarding a wild?", YES_NO,
                 lambda rules: rules.discards and when.wilds(rules) and rules.last_discard != "barred"),
        Question("who_is_skipped", "Who loses a turn to a skip?",
                 Choice({"chosen": "Whoever you choose", "next": "The next player"}), lambda rules: rules.cards.skips),
        Question("down_on_first_turn", "May you lay down melds on your first turn?", YES_NO, when.melds_on_table),
        Question("melds_per_turn", "How many melds may you put down in a turn?",
                 Choice({"any": "Any number", "one": "One"}),
                 lambda rules: not when.gin(rules) and not when.contracts(rules)),
        Question("empty_stock", "What happens when the stock runs out?",
                 Choice({"reshuffle": "Shuffle the discards", "reshuffle_once": "Shuffle them, but only once",
                         "ends_round": "The round ends", "ends_at_two": "The round ends with two cards left",
                         "void_at_two": "The round is off with two cards left",
                         "play_on": "We play on until no one can"})),
    )),
    Section("bonuses", "Bonuses", (
        Question("events", "What bonuses and penalties do you play?", Events(),
                 hint="Each becomes a key to tap when you score."),
    ), (
        Question("out_needs", "What must you have earned before you go out?", OutNeeds(), lambda rules: rules.events),
        Question("out_barred_by", "Which of them stops you going out?", EventTicks(), lambda rules: rules.events),
    )),
    Section("winning", "Winning", (
        Question("winner", "Who wins?",
                 Choice({"first_to_finish": "The first through every contract", "points": "The best total"}),
                 lambda rules: rules.progress == "each_player"),
        Question("target", "Does the game end when someone reaches a score?",
                 ChoiceOr({None: "No"}, "Yes", ByCount(1, MOST_POINTS, "points")),
                 hint="If not, it ends after the last round, or when you stop."),
        Question("tie", "What if the leaders tie?",
                 Choice({"shared": "They share the win", "play_on": "We play on", "play_off": "They alone play off"},
                        lambda rules: () if rules.has_cards else ("play_off",))),
        Question("knock_out", "Does a high total put a player out of the game?",
                 ChoiceOr({None: "No"}, "Yes", Number(1, MOST_POINTS, "points or more")),
                 lambda rules: rules.scoring in WITH_KNOCK_OUTS),
        Question("rejoin_below", "May someone who is out come back?",
                 ChoiceOr({None: "No"}, "While all still in are below", Number(0, MOST_POINTS, "points")),
                 lambda rules: rules.knock_out),
        Question("scoring", "How is a round scored?",
                 Choice({key: way.label for key, way in WAYS.items()},
                        lambda rules: [key for key, way in WAYS.items() if (key in WITHOUT_CARDS) == rules.has_cards])),
    ), (
        Question("void_scores_nothing", "If no one goes out, are the cards counted?",
                 Choice({False: "Yes", True: "No, everyone scores 0"}),
                 lambda rules: scoring_of(rules).losers_score and not scoring_of(rules).sums_to_zero),
        Question("late_joiner", "What does someone who joins late start on?",
                 Choice({"worst_total": "The worst total", "worst_hands": "The worst score of each round missed",
                         "average": "The average total", "zero": "Zero"}), lambda rules: rules.players[1] > 2),
    )),
    Section("table", "Players and decks", (
        Question("players", "How many can play?", Players()),
        Question("partners", "Do you play as partners?",
                 Choice({"usual": "Usually", "optional": "Sometimes", "never": "Never"}), could_have_sides),
        Question("pack", "What do you play with?",
                 PackChoice({"standard": "Ordinary cards", "stars": "Five suits, 3 to king",
                             "numbers": "Cards from 1 to 12, and skips", "tiles": "Tiles from 1 to 13"}),
                 hint="Card values and wilds are carried over. Look at them afterwards."),
        Question("decks", "How many decks do you use?", ByCount(1, MOST["decks"], "decks"),
                 hint="A deck is one of each card."),
        Question("jokers", "How many jokers, in all?", ByCount(0, MOST["jokers"], "jokers")),
    )),
    Section("words", "In our own words", (
        Question("notes", "Anything else that a guest should know?", Text(LONGEST_PROSE),
                 hint="It goes in your rule book."),
        Question("manners", "What are good manners at your table?", Text(LONGEST_PROSE)),
    ), (
        Question("own_words", "Do you have your own word for any of these?", OwnWords(),
                 hint="Your rule book and the referee will use it."),
    )),
)
# fmt: on

QUESTIONS = {
    question.setting: question
    for question in (NAME, *(question for section in SECTIONS for question in (*section.common, *section.rare)))
}
