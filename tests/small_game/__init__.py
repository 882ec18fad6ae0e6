"""A fourth game, which only the tests have. It is all that a new game takes, but for its words.

| S1 | 平胡 is 2 and 大胡 5, times the option `base`. A discarder pays alone. |
| S2 | Each of the winner's flowers adds 1, and so does the flag `soft`. |
| S3 | A payment to or from the dealer has 1 added. There is no streak. |
| S4 | A bird counts from the dealer, and doubles the payment of the seat that it lands on. |
| S5 | A kong is 1 from each opponent. |

Its stake is not called `stake`, and its `soft` has nothing to do with wilds, so shared code that
went by a field's name would get both wrong. A message with no translation shows as its id, so
its ids are its words.
"""
