"""An API with nested things, amounts and dates. Its bugs all give answers that fit the document."""

from datetime import UTC, date, datetime
from decimal import Decimal
from itertools import count
from typing import Annotated

from fastapi import Depends, FastAPI, HTTPException
from fastapi.security import HTTPBasic, HTTPBasicCredentials
from pydantic import BaseModel

MISSING = {404: {"description": "Not found"}}


class Login(BaseModel):
    username: str
    password: str


class Bay(BaseModel):
    id: int


class NewCrate(BaseModel):
    title: str
    weight: Decimal


class Crate(NewCrate):
    id: int


class Change(BaseModel):
    title: str


class Move(BaseModel):
    from_bay_id: int
    to_bay_id: int
    starts_at: datetime
    ends_at: datetime
    driver_birth_date: date


def depot(*bugs):
    app, numbers, passwords, bays, crates = FastAPI(), count(1), {}, {}, {}

    def current(given: Annotated[HTTPBasicCredentials, Depends(HTTPBasic())]):
        if passwords.get(given.username) != given.password:
            raise HTTPException(401)
        return given.username

    User = Annotated[str, Depends(current)]

    def own(bay_id: int, user: User):
        if bays.get(bay_id) != user:
            raise HTTPException(404)
        return bay_id

    Own = Annotated[int, Depends(own)]

    def inside(bay: Own, crate_id: int):
        if crate_id not in crates or (crates[crate_id]["bay"] != bay and "any parent" not in bugs):
            raise HTTPException(404)
        return crates[crate_id]

    Inside = Annotated[dict, Depends(inside)]

    @app.post("/register", status_code=204)
    def register(login: Login):
        passwords[login.username] = login.password

    @app.post("/bays", status_code=201)
    def add_bay(user: User) -> Bay:
        bays[number := next(numbers)] = user
        return {"id": number}

    @app.get("/bays")
    def list_bays(user: User) -> list[Bay]:
        shown = [one for one in bays if bays[one] == user or "all bays" in bugs]
        return [{"id": one} for one in shown if "empty lists" not in bugs]

    @app.get("/bays/{bay_id}", responses=MISSING)
    def get_bay(bay: Own) -> Bay:
        return {"id": bay}

    @app.post("/bays/{bay_id}/crates", status_code=201, responses=MISSING)
    def add_crate(bay: Own, crate: NewCrate) -> Crate:
        weight = crate.weight * (1000 if "grams" in bugs else 1)
        number = next(numbers)
        crates[number] = {"id": number, "bay": bay, "title": crate.title, "weight": weight}
        return crates[number]

    @app.get("/bays/{bay_id}/crates", responses=MISSING)
    def list_crates(bay: Own) -> list[Crate]:
        shown = [one for one in crates.values() if one["bay"] == bay or "all crates" in bugs]
        return [] if "empty lists" in bugs else shown

    @app.get("/bays/{bay_id}/crates/{crate_id}", responses=MISSING)
    def get_crate(crate: Inside) -> Crate:
        return crate

    @app.patch("/bays/{bay_id}/crates/{crate_id}", responses=MISSING)
    def change_crate(crate: Inside, change: Change) -> Crate:
        crate = dict(crate) if "not stored" in bugs else crate
        crate["title"] = change.title
        return crate

    @app.post("/moves", status_code=204)
    def move(move: Move, user: User):
        for one in () if "any bay" in bugs else (move.from_bay_id, move.to_bay_id):
            own(one, user)
        is_timely = datetime.now(UTC) < move.starts_at < move.ends_at
        if move.from_bay_id == move.to_bay_id or not is_timely or move.driver_birth_date > date.today():
            raise HTTPException(409)

    return app
