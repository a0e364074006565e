"""An estimate of what a text costs a model. The models' own tokenizers need an account or a download."""

_PER_TOKEN = 4.2  # ASCII characters; docs/benchmarks.md has the error against a real tokenizer


def tokens(text: str) -> int:
    if text.isascii():
        return round(len(text) / _PER_TOKEN)
    plain = len(text.encode("ascii", "ignore"))
    return round(plain / _PER_TOKEN) + len(text) - plain
