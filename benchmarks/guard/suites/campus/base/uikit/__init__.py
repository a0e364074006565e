from .basket import BasketPage
from .catalogue import CataloguePage
from .enums import Role, Standing
from .roster import RosterPage

__all__ = ["BasketPage", "CataloguePage", "Role", "RosterPage", "Standing"]
