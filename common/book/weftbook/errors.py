"""What can go wrong on a page."""


class BookError(Exception):
    """A fault that the author must mend."""


class Missing(Exception):
    """This machine lacks a program, which is named."""
