"""Versions of the rules, kept under the digest of their text."""

from functools import lru_cache

from scorekeeper.rummy.rules.document import stored_rules
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.store.db.connection import db, writing
from scorekeeper.store.db.models import RulesVersion
from scorekeeper.store.errors import StoreError

from .family import lock_family


def keep_rules(family_id: int, rules: Rules) -> str:
    """Stores this version if the family lacks it, and gives its digest."""
    with writing():
        if not db.session.get(RulesVersion, (family_id, rules.digest)):
            # Two phones may bring the same new version at once.
            lock_family(family_id)
            db.session.merge(RulesVersion(family_id=family_id, digest=rules.digest, document=rules.text))
            db.session.flush()
    return rules.digest


@lru_cache(maxsize=512)
def kept_rules(family_id: int, rules_digest: str) -> Rules:
    """Return the rules with this digest. They are safe to cache, since a digest never means anything else."""
    version = db.session.get(RulesVersion, (family_id, rules_digest))
    if version is None:
        raise StoreError("Those rules are not among this family’s.")
    return stored_rules(version.document)
