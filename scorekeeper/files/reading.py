"""Read any file that people bring, going by its content and not by its name."""

from scorekeeper.core.refusal import Refusal
from scorekeeper.files import json_text, limits, text
from scorekeeper.files.document import Document


def read_file(data: bytes) -> Document:
    if len(data) > limits.LARGEST_FILE:
        raise limits.too_large()
    content = text.decode(data)
    if not content.strip():
        raise Refusal("The file is empty.")
    return Document.of_json(json_text.parse(content))
