"""What an order costs."""

from abc import ABC, abstractmethod


class Discount(ABC):
    """The Strategy by which a price is lowered."""

    @abstractmethod
    def apply(self, cents: int) -> int:
        """The price after the discount."""


class Half(Discount):
    # STRATEGY: the till does not know which discount it has.
    def apply(self, cents: int) -> int:
        return cents // 2


class Tea:
    def cost(self) -> int:
        return 200


class WithMilk:
    # Decorator: it wraps a drink, and is one.
    def __init__(self, drink: Tea) -> None:
        self.drink = drink

    def cost(self) -> int:
        return self.drink.cost() + 50
