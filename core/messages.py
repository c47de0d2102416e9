"""Words for people, kept as a template and its fields so that the window can translate them."""


class Message:
    """An English sentence with `{fields}`. A field may itself be a Message."""

    def __init__(self, template: str, /, **fields: object) -> None:
        self.template = template
        self.fields = fields

    def __str__(self) -> str:
        return self.template.format(**self.fields)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"


class InputError(ValueError):
    """Input that cannot be used, with a message that names the cause."""

    def __init__(self, template: str, /, **fields: object) -> None:
        self.message = Message(template, **fields)
        super().__init__(str(self.message))
