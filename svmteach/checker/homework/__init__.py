"""What a homework problem is made of.

A lesson's `homework.py` has `PROBLEMS`, which are functions from some `Draws` to a `Problem`: three for a pencil, and
then an experiment. Their docstrings describe them in docs/homework.md. Most draw small numbers again and again, until
the answer is unique and fit for a pencil. All of that is done in fractions, so that no rounding error can make two
machines keep different draws.

Every sentence goes through `tr`. Numbers reach it as fields that are already set as text, by `show`, `given` or
`answer`, and a stretch of plain arithmetic is one field, `working`. No draw depends on the language.
"""
