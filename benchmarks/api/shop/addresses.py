"""Each user's address book."""

from fastapi import APIRouter

from shop import store
from shop.common import errors
from shop.schemas import Address, AddressInput
from shop.security import CurrentUser

router = APIRouter(tags=["addresses"], responses=errors(401))


def addresses_of(user: store.Account) -> dict[int, store.StoredAddress]:
    """Another user's address is not found, so that nobody learns which ids exist."""
    return {key: address for key, address in store.addresses.items() if address.user_id == user.id}


def own_address(user: store.Account, address_id: int) -> store.StoredAddress:
    return store.find(addresses_of(user), address_id, "Address")


def _save(address_id: int, owner_id: int, body: AddressInput) -> Address:
    for other in store.addresses.values():
        if body.is_default and other.user_id == owner_id:
            other.is_default = False
    store.addresses[address_id] = store.StoredAddress(id=address_id, user_id=owner_id, **body.model_dump())
    return store.addresses[address_id]


@router.get("/addresses")
async def list_addresses(user: CurrentUser) -> list[Address]:
    """The current user's addresses."""
    return list(addresses_of(user).values())


@router.post("/addresses", status_code=201)
async def create_address(body: AddressInput, user: CurrentUser) -> Address:
    return _save(store.next_id("addresses"), user.id, body)


@router.get("/addresses/{address_id}", responses=errors(404))
async def get_address(address_id: int, user: CurrentUser) -> Address:
    return own_address(user, address_id)


@router.put("/addresses/{address_id}", responses=errors(404))
async def replace_address(address_id: int, body: AddressInput, user: CurrentUser) -> Address:
    return _save(address_id, own_address(user, address_id).user_id, body)


@router.delete("/addresses/{address_id}", status_code=204, responses=errors(404))
async def delete_address(address_id: int, user: CurrentUser) -> None:
    del store.addresses[own_address(user, address_id).id]
