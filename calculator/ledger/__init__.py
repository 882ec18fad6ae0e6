"""A table as a log of events and their fold, in plain Python: no request, template or query.

`decide.decide` turns a command into events, and `fold.apply` turns an event into the next state.
"""
