"""What a family's stakes have come to, and the payments between its players."""

from collections import Counter
from hashlib import sha256
from itertools import count
from typing import NamedTuple

from sqlalchemy import bindparam, exists, func, or_, select, update

from scorekeeper.rummy.game.payments import Payment, payments
from scorekeeper.store.db.connection import db, writing
from scorekeeper.store.db.models import Game, Player, Seat, Settlement
from scorekeeper.store.errors import StoreError
from scorekeeper.store.games.starting import last_game

from .family import lock_family

_STAKED = (Game.family_id == bindparam("family"), Game.stake > 0)
_PAID = (Settlement.family_id == bindparam("family"), ~Settlement.undone)
_PARTIES = (Settlement.payer_id, Settlement.payee_id)
_WINNINGS = (
    select(Seat.player_id, func.sum(Seat.balance))
    .join(Game)
    .where(*_STAKED, ~Game.deleted, Seat.balance.is_not(None))
    .group_by(Seat.player_id)
)
_PAYMENTS = select(*_PARTIES, func.sum(Settlement.amount), func.max(Settlement.at)).where(*_PAID).group_by(*_PARTIES)
_LASTING_IDS = select(Player.id, Player.lasting_ids).where(Player.family_id == bindparam("family"))
_ANY = select(or_(exists().where(*_STAKED, ~Game.deleted), exists().where(*_PAID)))


class Ledger(NamedTuple):
    """By player, in hundredths."""

    winnings: dict[int, int]  # in all their games
    balances: dict[int, int]  # what they are still owed; below 0, they owe it
    settled_at: dict[int, int]  # when they last paid or were paid

    @property
    def owed(self) -> list[Payment]:
        return payments(self.balances)


def plays_for_stakes(family_id: int) -> bool:
    return bool(db.session.connection().scalar(_ANY, {"family": family_id}))


def ledger_of(family_id: int) -> Ledger:
    """Added up afresh, so that it follows every correction and deletion."""
    won, paid = (db.session.connection().execute(each, {"family": family_id}).all() for each in (_WINNINGS, _PAYMENTS))
    winnings = {player: int(amount) for player, amount in won}
    balances, settled_at = Counter(winnings), dict[int, int]()
    for payer, payee, amount, at in paid:
        balances[payer] += int(amount)
        balances[payee] -= int(amount)
        settled_at |= {player: max(at, settled_at.get(player, at)) for player in (payer, payee)}
    # In the same order in every copy. Otherwise two copies would ask for different payments, and a merge count both.
    known = _known_everywhere_as(family_id)
    in_order = sorted(balances, key=lambda player: known.get(player, ""))
    return Ledger(winnings, {player: balances[player] for player in in_order}, settled_at)


def _known_everywhere_as(family_id: int) -> dict[int, str]:
    players = db.session.connection().execute(_LASTING_IDS, {"family": family_id})
    return {player: min(ids.split(), default="") for player, ids in players}


def settlements_of(family_id: int) -> list[Settlement]:
    """Undone ones too, oldest first."""
    return list(
        db.session.scalars(select(Settlement).filter_by(family_id=family_id).order_by(Settlement.at, Settlement.key))
    )


def latest_settlements(family_id: int, skipped: int, most: int) -> list[Settlement]:
    """Undone ones too, newest first. One between two names that were then merged is no payment."""
    query = select(Settlement).where(Settlement.family_id == family_id, Settlement.payer_id != Settlement.payee_id)
    query = query.order_by(Settlement.at.desc(), Settlement.id.desc())
    return list(db.session.scalars(query.offset(skipped).limit(most)))


def key_for(family_id: int, payment: Payment) -> str:
    """The same on every phone and in every copy, so that a payment that two people record is still one payment."""
    parties = list(map(_known_everywhere_as(family_id).get, payment[:2]))
    taken = set(db.session.scalars(select(Settlement.key).filter_by(family_id=family_id, amount=payment.amount)))
    keys = (sha256(repr((parties, payment.amount, number)).encode()).hexdigest()[:16] for number in count())
    return next(key for key in keys if key not in taken)


def settle(family_id: int, payment: Payment, key: str) -> None:
    """Records a payment that is owed just now. With the key of one that is recorded already, it does nothing."""
    with writing():
        lock_family(family_id)
        if (known := _with_key(family_id, key)) and not known.undone:
            return
        if payment not in ledger_of(family_id).owed:
            raise StoreError("Nothing was recorded, because the balance has changed. This is how it stands now.")
        payer, payee, amount = payment
        key = key_for(family_id, payment)
        db.session.add(Settlement(family_id=family_id, key=key, payer_id=payer, payee_id=payee, amount=amount))
        _show_at_tables(family_id)


def undo_settlement(family_id: int, key: str) -> Settlement | None:
    with writing():
        lock_family(family_id)
        if (paid := _with_key(family_id, key)) and not paid.undone:
            paid.undone = True
            _show_at_tables(family_id)
    return paid


def _with_key(family_id: int, key: str) -> Settlement | None:
    return db.session.scalar(select(Settlement).filter_by(family_id=family_id, key=key))


def _show_at_tables(family_id: int) -> None:
    last = last_game(family_id)
    in_view = or_(Game.ending.is_(None), Game.id == (last and last.id))
    db.session.execute(update(Game).where(Game.family_id == family_id, in_view).values(version=Game.version + 1))
