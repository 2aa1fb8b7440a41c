"""Sells drinks."""

from shop.pricing import Discount, Tea


class Ledger:
    def __init__(self) -> None:
        self.sales: list[int] = []

    def update(self, cents: int) -> None:
        self.sales.append(cents)


class Till:
    def __init__(self, discount: Discount) -> None:
        self.discount = discount
        self._observers: list[Ledger] = []

    def attach(self, ledger: Ledger) -> None:
        self._observers.append(ledger)

    def sell(self, drink: Tea) -> None:
        # The ledgers are observers of each sale.
        for observer in self._observers:
            observer.update(self.discount.apply(drink.cost()))
