"""Saying no, in one sentence."""


class Refusal(Exception):
    """Nonsense, such as an unknown name or a d20 that shows 23. Nothing has changed.

    `field` names the argument at fault, so that a form can show the sentence beside it.
    """

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field


class Forbidden(Refusal):
    """Against a game rule. The GM can overrule it with `force`."""
