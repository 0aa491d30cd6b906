"""Every setting as a plain question, in the sections in which players look for it. Common questions come first."""

from collections.abc import Callable
from typing import NamedTuple

from scorekeeper.rummy.game.scoring import WAYS, scoring_of
from scorekeeper.rummy.rules.settings import LONGEST_LABEL, LONGEST_PROSE, MOST_POINTS, Rules
from scorekeeper.rummy.rules.validation import MOST

from .card_controls import Values, Wilds
from .controls import YES_NO, ByCount, Choice, ChoiceOr, Control, Name, Number, Players, Text
from .list_controls import Events, Rounds


class Question(NamedTuple):
    setting: str  # "ace", or "gin.box_bonus" for one inside `gin`
    text: str
    control: Control
    when: Callable[[Rules], object] = lambda rules: True  # whether it bears on this game
    hint: str = ""

    @property
    def name(self) -> str:
        """Its field in the form."""
        return self.setting.replace(".", "_")


class Section(NamedTuple):
    key: str
    title: str
    common: tuple[Question, ...]
    rare: tuple[Question, ...] = ()


def _gin(rules: Rules) -> bool:
    return scoring_of(rules).knocks


def _wilds(rules: Rules) -> bool:
    return bool(rules.wild) or any(round.wild_rank for round in rules.rounds)


def _wilds_move(rules: Rules) -> bool:
    return _wilds(rules) and rules.lay_off != "never" and rules.wild_swap in ("any", "jokers")


def _contracts(rules: Rules) -> bool:
    return any(round.contract for round in rules.rounds)


def _buying(rules: Rules) -> bool:
    return rules.buying


_BONUS = Number(0, 1000, "points")
NAME = Question("name", "What do you call your rules?", Name(LONGEST_LABEL))

# fmt: off
SECTIONS = (
    Section("knocking", "Knocking", (
        Question("gin.knock_limit", "How much deadwood may you knock with?",
                 ChoiceOr({"upcard": "The first card turned up says"}, "A fixed limit", Number(0, 100, "or less")),
                 _gin, "Deadwood is the points in cards that are in no set or run."),
        Question("gin.gin_bonus", "What is the bonus for gin?", _BONUS, _gin),
        Question("gin.undercut_bonus", "What is the bonus for an undercut?", _BONUS, _gin),
        Question("gin.box_bonus", "At the end, what is each hand won (a box) worth?", _BONUS, _gin),
        Question("gin.game_bonus", "What is the bonus for winning the game?", _BONUS, _gin),
    ), (
        Question("gin.big_gin_bonus", "What is the bonus for big gin, with every card melded?", _BONUS, _gin),
        Question("gin.tie_undercuts", "Does equal deadwood undercut the knocker?", YES_NO, _gin),
        Question("gin.shutout", "What does the winner get if the other never scored?",
                 ChoiceOr({"double": "Their whole score doubled"}, "This in place of the game bonus", _BONUS), _gin),
        Question("gin.spade_doubles", "Does a spade turned up double the hand?", YES_NO,
                 lambda rules: _gin(rules) and rules.gin.knock_limit == "upcard"),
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
    )),
    Section("values", "Card values", (
        Question("values", "What is each card worth?", Values(),
                 hint="Leave the points empty for cards that count their own number."),
    )),
    Section("wilds", "Wild cards", (
        Question("wild", "Which cards are wild?", Wilds()),
        Question("wild_limit", "How many cards in a set or run may be wild?",
                 ChoiceOr({"unlimited": "Any number", "half": "Up to half", "under_half": "Fewer than half"},
                          "A fixed number", ByCount(0, 14, "wild at most", "cards")), _wilds),
        Question("wild_limit_lasts", "Does that limit still hold when you lay off?", YES_NO,
                 lambda rules: _wilds(rules) and rules.wild_limit != "unlimited" and rules.lay_off != "never"),
        Question("wild_swap", "If you play the card that a wild stands for, may the wild move to another meld?",
                 Choice({"any": "Yes, any wild", "jokers": "Only a joker", "none": "No, it stays in its meld",
                         "fixed": "You can’t replace a wild"}),
                 lambda rules: _wilds(rules) and rules.lay_off != "never"),
        Question("wild_as_itself", "Is a wild card in its own place just an ordinary card?", YES_NO,
                 lambda rules: set(rules.wild) - {"joker"} or any(round.wild_rank for round in rules.rounds)),
    ), (
        Question("min_naturals", "How many real cards must a set or run have?", Number(0, 14, "at least"), _wilds),
        Question("wilds_touch", "May two wilds lie side by side?",
                 Choice({"anywhere": "Yes", "sets_only": "Only in a set", "nowhere": "Never"}), _wilds),
        Question("wild_swap_in_sets", "May a wild be taken from a set, as well as from a run?", YES_NO, _wilds_move),
        Question("who_frees_wild", "May you take a wild from your own meld?",
                 Choice({"anyone": "Yes", "not_own_meld": "No, only from others’"}), _wilds_move),
        Question("freed_wild", "What do you do with a wild that you take?",
                 Choice({"stays_on_table": "Leave it, or move it to another meld", "play_at_once": "Play it at once",
                         "to_hand": "Keep it in your hand"}), _wilds_move),
        Question("wild_upcard", "What if a wild is turned up to start the discards?",
                 Choice({"stays": "It stays there", "buried": "It goes back in the stock"}), _wilds),
    )),
    Section("melds", "Sets and runs", (
        Question("ace", "Where can an ace go in a run?",
                 Choice({"high": "High", "low": "Low", "either": "Either", "wrap": "Round the corner"})),
        Question("run_suits", "May a run mix suits?", Choice({"any": "Yes", "same": "No"})),
        Question("set_suits", "May a set have two cards of one suit?", Choice({"any": "Yes", "distinct": "No"})),
        Question("contract_sizes", "May you go down with more cards than the contract asks for?",
                 Choice({"at_least": "Yes", "exact": "No, exactly the contract"}), _contracts),
        Question("same_rank_sets", "May two sets in your contract be of the same number?", YES_NO, _contracts),
        Question("same_suit_runs", "May two runs in your contract be in the same suit?",
                 Choice({"any": "Yes", "not_touching": "If they don’t join up", "gap_2": "With a gap of two cards",
                         "never": "Never"}), lambda rules: _contracts(rules) and rules.run_suits == "same"),
    ), (
        Question("run_min", "How short may a run be?", Number(2, 14, "cards")),
        Question("set_min", "How small may a set be?", Number(2, 14, "cards")),
        Question("set_max", "How big may a set grow?",
                 ChoiceOr({None: "No limit"}, "A limit", Number(2, 60, "cards at most"))),
        Question("runs_from_3", "May a run go below the 3?", Choice({False: "Yes", True: "No, not even with a wild"}),
                 lambda rules: rules.ace == "high"),
    )),
    Section("buying", "Buying", (
        Question("buying", "May you take a discard out of turn?", YES_NO, lambda rules: rules.buying or not _gin(rules),
                 "Some call it buying, and some say “May\u00a0I?”"),
        Question("buy_penalty", "How many extra cards come with a buy?", Number(0, 5, "from the stock"), _buying),
        Question("buy_limit", "How many buys does each player get in a round?",
                 ChoiceOr({None: "No limit"}, "A limit", Number(0, 20, "at most")), _buying),
        Question("buy_priority", "If several want the card, who gets it?",
                 Choice({"nearest": "Whoever plays soonest", "first_to_ask": "Whoever asked first"}), _buying),
        Question("buy_when_down", "May you buy once you are down?", YES_NO, _buying),
        Question("buy_timing", "When is a buy settled?",
                 Choice({"after_draw": "After the player in turn draws", "before_draw": "Before they draw"}), _buying),
    )),
    Section("laying-off", "Laying off", (
        Question("lay_off", "When may you add cards to melds on the table?",
                 Choice({"any_time": "On any turn", "once_down": "As soon as you are down",
                         "next_turn": "From the turn after going down", "after_knock": "Only after a knock",
                         "never": "Never"})),
    )),
    Section("turns", "Turns", (
        Question("last_discard", "Do you discard when you go out?",
                 Choice({"optional": "If you like", "required": "You must", "barred": "You may not",
                         "floating": "You must, or float until you can"})),
        Question("last_turn", "When someone goes out, do the others get one more turn?", YES_NO,
                 lambda rules: not _gin(rules)),
    ), (
        Question("take_discards", "How many discards may you pick up?",
                 Choice({"top": "Only the top one", "several": "Several, if you play the deepest"})),
        Question("throw_back", "May you throw back the discard that you just took?", YES_NO),
        Question("melds_per_turn", "How many melds may you put down in a turn?",
                 Choice({"any": "Any number", "one": "One"}), lambda rules: not _gin(rules) and not _contracts(rules)),
        Question("empty_stock", "What happens when the stock runs out?",
                 Choice({"reshuffle": "Shuffle the discards", "reshuffle_once": "Shuffle them, but only once",
                         "ends_round": "The round ends", "void_at_two": "The round is off with two cards left"})),
    )),
    Section("bonuses", "Bonuses", (
        Question("events", "What bonuses and penalties do you play?", Events(),
                 hint="Each becomes a key to tap when you score."),
    )),
    Section("winning", "Winning", (
        Question("winner", "Who wins?",
                 Choice({"first_to_finish": "The first through every contract", "points": "The best total"}),
                 lambda rules: rules.progress == "each_player"),
        Question("target", "Does the game end when someone reaches a score?",
                 ChoiceOr({None: "No"}, "Yes", ByCount(1, MOST_POINTS, "points")),
                 hint="If not, it ends after the last round, or when you stop."),
        Question("tie", "What if the leaders tie?", Choice({"shared": "They share the win", "play_on": "We play on"})),
        Question("scoring", "How is a round scored?", Choice({key: way.label for key, way in WAYS.items()})),
    ), (
        Question("void_scores_nothing", "If no one goes out, are the cards counted?",
                 Choice({False: "Yes", True: "No, everyone scores 0"}),
                 lambda rules: scoring_of(rules).losers_score),
        Question("late_joiner", "What does someone who joins late start on?",
                 Choice({"worst_total": "The worst total", "worst_hands": "The worst score of each round missed",
                         "average": "The average total", "zero": "Zero"}), lambda rules: rules.players[1] > 2),
    )),
    Section("table", "Players and decks", (
        Question("players", "How many can play?", Players()),
        Question("decks", "How many decks do you use?", ByCount(1, MOST["decks"], "decks")),
        Question("jokers", "How many jokers, in all?", ByCount(0, MOST["jokers"], "jokers")),
    )),
    Section("words", "In our own words", (
        Question("notes", "Anything else that a guest should know?", Text(LONGEST_PROSE),
                 hint="It goes in your rule book."),
        Question("manners", "What are good manners at your table?", Text(LONGEST_PROSE)),
    )),
)
# fmt: on

QUESTIONS = {
    question.setting: question
    for question in (NAME, *(question for section in SECTIONS for question in (*section.common, *section.rare)))
}
