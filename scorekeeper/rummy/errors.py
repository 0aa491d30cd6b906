"""What the engine refuses. Every message is written for a player."""


class RummyError(ValueError):
    """Something that can't be read, scored or judged."""


class NotationError(RummyError):
    """Text that is not cards."""


class SuitNeeded(RummyError):
    """A card was given without its suit, and the suit changes the answer."""


class CutNeeded(RummyError):
    """The rank that was cut to be wild was not given, and it changes the answer."""


class SettingsError(RummyError):
    """Rules that can't work. `setting` names the one at fault, where there is one."""

    def __init__(self, message: str, setting: str | None = None) -> None:
        super().__init__(message)
        self.setting = setting


class ScoreError(RummyError):
    """A round that these rules can't score, such as a knock above the limit."""


class TooHard(RummyError):
    """A question past the solver's limit of work."""
