"""The chapters of a book, and which of them teaches each setting."""

# anchor: (title, the settings that it teaches). A book leaves out the chapters that its game has no use for.
CHAPTERS: dict[str, tuple[str, tuple[str, ...]]] = {
    "idea": ("The idea", ("preset", "name", "scoring")),
    "need": ("What you need", ("players", "pack", "decks", "jokers")),
    "partners": ("Partners", ("partners",)),
    "deal": ("The deal", ("deal", "next_dealer", "wild_upcard", "extra_for_dealer", "second_hand_size")),
    "turn": (
        "Your turn",
        (
            *("draw", "discards", "take_discards", "take_wild_discard", "take_discard_when_down", "throw_back"),
            *("melds_per_turn", "down_on_first_turn"),
        ),
    ),
    "pile": ("Taking the pile", ("pile_freezes", "pile_blocked_by")),
    "sets": ("Melds: sets", ("set_min", "set_max", "set_suits")),
    "runs": ("Melds: runs", ("run_min", "run_suits", "ace", "runs_from_3", "pure_runs_needed", "runs_needed")),
    "colours": ("Melds: one suit", ()),
    "wilds": ("Wild cards", ("wild", "cut_wild", "wild_limit", "min_naturals", "wilds_touch", "wild_as_itself")),
    "special": ("Special cards", ("never_melded", "melded_last", "who_is_skipped")),
    "long-melds": ("Long melds", ("long_meld",)),
    "rounds": ("The rounds", ("rounds", "progress")),
    "opening": ("Opening", ("opening", "opening_wilds")),
    "going-down": ("Going down", ("contract_sizes", "same_suit_runs", "same_rank_sets")),
    "buying": ("Buying", ("buying", "buy_penalty", "buy_limit", "buy_priority", "buy_when_down", "buy_timing")),
    "laying-off": (
        "Laying off",
        (
            *("lay_off", "lay_off_on", "suits_last", "rearranging", "wild_limit_lasts", "wild_swap"),
            *("wild_swap_in_sets", "end_wilds_move", "when_wild_freed", "who_frees_wild", "freed_wild"),
        ),
    ),
    "second-hand": ("The second hand", ("second_hand",)),
    "going-out": (
        "Going out",
        ("last_discard", "wild_last_discard", "out_needs", "out_barred_by", "last_turn", "empty_stock", "void_redeals"),
    ),
    "scoring": ("Scoring", ("values", "hand_cap", "gin", "void_scores_nothing")),
    "bonuses": ("Bonuses and penalties", ("events",)),
    "winning": ("Winning", ("target", "winner", "tie", "knock_out", "rejoin_below", "late_joiner")),
    "manners": ("Manners", ("manners",)),
    "notes": ("In our own words", ("notes",)),
    "words": ("Words you will hear", ("own_words",)),
}
_ANCHORS = {setting: anchor for anchor, (_, settings) in CHAPTERS.items() for setting in settings}


def anchor(setting: str) -> str:
    """The chapter that teaches a setting: anchor("ace") is "runs", and anchor("gin.knock_limit") "going-out"."""
    if setting == "gin.knock_limit":
        return "going-out"
    if setting in ("gin.game_bonus", "gin.box_bonus", "gin.shutout"):
        return "winning"
    return _ANCHORS.get(setting.partition(".")[0], "idea")
