"""Paying and sharing, in coins whose rates need not divide each other."""

from random import Random

from core_rules.engine.money import Currency
from core_rules.schema.belongings import Coin


def test_no_payment_or_share_makes_or_loses_money():
    rng = Random(1)
    for _ in range(500):
        worths = dict(zip("abcd", [1, *rng.choices(range(2, 500), k=3)], strict=True))
        currency = Currency(
            Coin(name=key, worth=each, change=rng.random() < 0.7) for key, each in worths.items()
        )

        def worth(coins, worths=worths):
            assert all(count >= 0 for count in coins.values())
            return sum(worths[key] * count for key, count in coins.items())

        sums = [{key: rng.randint(1, 40) for key in rng.sample("abcd", rng.randint(1, 4))} for _ in range(2)]
        cost, held = sorted(sums, key=worth)
        assert worth(currency.after_paying(held, cost)) == worth(held) - worth(cost)
        shares = [worth(share) for share in currency.shares(held, rng.randint(1, 25))]
        assert sum(shares) == worth(held) and max(shares) - min(shares) <= 1
