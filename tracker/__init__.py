"""Play: a campaign's state, the command language, the sequence, dice, odds and each game's rules.

These modules are internal. The public surface is the command line and the file formats.
"""
