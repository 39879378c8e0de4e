"""Turn a saved file's bytes into text, whichever way its program encoded it."""

import codecs

from scorekeeper.core.refusal import Refusal

# UTF-32's mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_LEGACY = ("cp1252", "mac_roman", "cp850")
"""What Excel calls CSV, CSV (Macintosh) and CSV (MS-DOS) in Western Europe."""
_LIKELY_SIGNS = "áéíóúüñçÁÉÍÓÚÑ’€"
_SAMPLE = 4096


def decode(data: bytes) -> str:
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise Refusal("The file is not text. Save it as CSV, xlsx or JSON, and try again.")
    # Old Windows tools end a file with Ctrl-Z.
    return text.lstrip("\ufeff").rstrip("\x1a")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:_SAMPLE:2], data[1:_SAMPLE:2]
    for half, encoding in ((odd, "utf-16-le"), (even, "utf-16-be")):
        if half.count(0) > len(half) / 2:
            return encoding
    try:
        data.decode()
    except UnicodeDecodeError:
        # A few accented names are too little for a statistical detector to go on.
        high = bytes(byte for byte in set(data) if byte > 127)
        return max(_LEGACY, key=lambda legacy: _plausibility(high.decode(legacy, "replace")))
    return "utf-8"


def _plausibility(signs: str) -> int:
    if "\ufffd" in signs:
        return -1
    return sum(sign.isalpha() + (sign in _LIKELY_SIGNS) for sign in signs)
