"""Users' text stays text."""


def printable(text: str) -> str:
    """The text with control characters written as escapes, so that it cannot steer a terminal. Lines are kept."""
    if text.replace("\n", "").isprintable():
        return text
    hidden = {character for character in set(text) - {"\n"} if not character.isprintable()}
    return text.translate({ord(each): each.encode("unicode_escape").decode() for each in hidden})


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))
