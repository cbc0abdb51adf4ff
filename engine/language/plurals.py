"""English plurals."""


def singular(word: str) -> str:
    """A form that a noun shares with its plural. The ranker was trained on these forms."""
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("sses", "shes", "ches", "xes")):
        return word[:-2]
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith("ss") else word
