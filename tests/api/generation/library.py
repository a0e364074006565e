"""A small API with a choice of auth, in the forms that the benchmark's shop lacks."""

import base64
import secrets
from itertools import count
from typing import Annotated, Literal
from urllib.parse import parse_qs

from fastapi import Depends, FastAPI, HTTPException, Query, Request, Response, security
from pydantic import BaseModel, Field

SCHEMES = {
    "basic": security.HTTPBasic(),
    "header": security.APIKeyHeader(name="X-Key"),
    "query": security.APIKeyQuery(name="key"),
    "cookie": security.APIKeyCookie(name="session"),
    "form": security.OAuth2PasswordBearer("token"),
}
STAFF = {"username": "staff", "password": "Pass-0f-the-staff", "key": "key-0f-the-staff"}
MISSING = {404: {"description": "Not found"}}


class Login(BaseModel):
    email: str
    password: str = Field(min_length=20)


class NewShelf(BaseModel):
    code: str = Field(pattern=r"^[A-Z]{3}-\d{5}$")
    kind: Literal["open", "locked"]


class Shelf(NewShelf):
    id: int


class Branch(BaseModel):
    id: int


class NewBook(BaseModel):
    title: str = Field(min_length=1, max_length=9)
    pages: int = Field(gt=0, le=1)


class Wrapped(BaseModel):
    book: NewBook


def body_of(kind, **properties):
    schema = {"type": "object", "required": list(properties), "properties": properties}
    return {"requestBody": {"required": True, "content": {kind: {"schema": schema}}}}


def library(way):
    app, numbers = FastAPI(), count(1)
    passwords, tokens = {STAFF["username"]: STAFF["password"]}, {STAFF["key"]: STAFF["username"]}
    shelves, books, searches = {}, {}, {}
    app.state.stores = {"shelves": shelves, "books": books, "passwords": passwords}
    app.state.methods, app.state.branches = [], [{"id": 1}]

    @app.middleware("http")
    async def note(request, proceed):
        app.state.methods.append(request.method)
        return await proceed(request)

    def current(given: Annotated[object, Depends(SCHEMES[way])]):
        is_right = way == "basic" and passwords.get(given.username) == given.password
        if name := given.username if is_right else way != "basic" and tokens.get(given):
            return name
        raise HTTPException(401)

    User = Annotated[str, Depends(current)]

    def own(shelf_id: int, user: User):
        if shelves.get(shelf_id, {}).get("owner") != user:
            raise HTTPException(404)
        return shelves[shelf_id]

    Own = Annotated[dict, Depends(own)]

    def token_for(name, password):
        if passwords.get(name) != password:
            raise HTTPException(401)
        tokens[token := secrets.token_hex()] = name
        return token

    if way in ("cookie", "form"):

        @app.post("/register", status_code=204)
        def register(login: Login):
            passwords[login.email] = login.password

        @app.delete("/me", status_code=204)
        def leave(user: User):
            del passwords[user]
            for token in [token for token, name in tokens.items() if name == user]:
                del tokens[token]

        @app.get("/search", responses={429: {"description": "More than three searches a minute"}})
        def search(user: User, words: Annotated[str, Query(min_length=2)]) -> list[str]:
            searches[user] = searches.get(user, 0) + 1
            if searches[user] > 3:
                raise HTTPException(429)
            return [words]

    if way == "cookie":

        @app.post("/login", status_code=204)
        def log_in(login: Login, response: Response):
            response.set_cookie("session", token_for(login.email, login.password))

    if way == "form":
        text = {"type": "string"}

        @app.post(
            "/token", openapi_extra=body_of("application/x-www-form-urlencoded", username=text, password=text)
        )
        async def token(request: Request):
            form = parse_qs((await request.body()).decode())
            if form.keys() != {"username", "password"}:
                raise HTTPException(400)
            return {"access_token": token_for(form["username"][0], form["password"][0])}

    @app.get("/branches")
    def list_branches(user: User) -> list[Branch]:
        return app.state.branches

    @app.get("/branches/{branch_id}", responses=MISSING)
    def get_branch(branch_id: int, user: User) -> Branch:
        if {"id": branch_id} not in app.state.branches:
            raise HTTPException(404)
        return {"id": branch_id}

    @app.get("/health")
    def health() -> dict[str, bool]:
        return {"is_up": True}

    @app.post("/shelves", status_code=201)
    def add_shelf(shelf: NewShelf, user: User) -> Shelf:
        number = next(numbers)
        shelves[number] = {"id": number, "owner": user, **shelf.model_dump()}
        return shelves[number]

    @app.get("/shelves")
    def list_shelves(user: User) -> list[Shelf]:
        return [one for one in shelves.values() if one["owner"] == user]

    @app.get("/shelves/{shelf_id}", responses=MISSING)
    def get_shelf(shelf: Own) -> Shelf:
        return shelf

    @app.delete("/shelves/{shelf_id}", status_code=204, responses=MISSING)
    def remove_shelf(shelf: Own):
        if any(number == shelf["id"] for number, _ in books):
            raise HTTPException(409)
        del shelves[shelf["id"]]

    cover = body_of("multipart/form-data", file={"type": "string", "format": "binary"})

    @app.put("/shelves/{shelf_id}/cover", status_code=204, responses=MISSING, openapi_extra=cover)
    async def set_cover(shelf: Own, request: Request):
        if base64.b64decode("iVBORw0K") not in await request.body():
            raise HTTPException(422)

    where = {201: {"headers": {"Location": {"schema": {"type": "string"}}}}}

    @app.post(
        "/shelves/{shelf_id}/books", status_code=201, responses=MISSING | where, response_class=Response
    )
    def add_book(shelf: Own, wrapped: Wrapped):
        books[shelf["id"], name := f"no {next(numbers)}"] = wrapped
        return Response(
            status_code=201, headers={"Location": f"/shelves/{shelf['id']}/books/{name.replace(' ', '%20')}"}
        )

    @app.delete("/shelves/{shelf_id}/books/{book_id}", status_code=204, responses=MISSING)
    def remove_book(shelf: Own, book_id: str):
        if books.pop((shelf["id"], book_id), None) is None:
            raise HTTPException(404)

    return app
