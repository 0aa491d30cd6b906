"""The one text of a version of the rules. Logs name rules by its digest, so no release may change it."""

from functools import cache

import msgspec

# Release 1 wrote out all its settings. Any later one is written only where it is used.
_ALWAYS_WRITTEN = frozenset(
    """
    preset name players decks jokers deal rounds progress next_dealer void_redeals void_scores_nothing scoring
    values events gin target winner tie late_joiner wild wild_limit min_naturals wild_limit_lasts wilds_touch
    wild_as_itself wild_swap wild_swap_in_sets ace runs_from_3 set_min set_max run_min set_suits run_suits
    contract_sizes same_suit_runs same_rank_sets buying buy_penalty buy_limit buy_priority buy_when_down buy_timing
    lay_off last_discard last_turn melds_per_turn take_discards throw_back empty_stock wild_upcard who_frees_wild
    freed_wild manners notes
    """.split()  # noqa: SIM905
)
_fields = cache(msgspec.structs.fields)


def canonical_text(rules: msgspec.Struct) -> str:
    """Settings come in the order of their fields, and the keys of any table inside one are sorted."""
    written = {
        each.name: msgspec.Raw(msgspec.json.encode(value, order="deterministic"))
        for each in _fields(type(rules))
        if (value := getattr(rules, each.name)) not in (each.default, {}) or each.name in _ALWAYS_WRITTEN
    }
    return msgspec.json.encode(written).decode()
