"""Each game's book of rules."""

from scorekeeper.web.rules import pocha_book, tonk_book

BOOKS = {"pocha": pocha_book.BOOK, "tonk": tonk_book.BOOK}
