"""Signing up, logging in, and accounts."""

import secrets
import time

from fastapi import APIRouter, HTTPException

from shop import security, store
from shop.common import PageNumber, PageSize, errors, paged
from shop.schemas import Credentials, Error, Page, Role, SignUp, Token, User, UserUpdate
from shop.security import Admin, CurrentUser, ValidToken

router = APIRouter()
_RATE_LIMITED = {
    "model": Error,
    "description": "Too many failed attempts",
    "headers": {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}},
}


def check_email_free(email: str) -> None:
    if any(account.email == email for account in store.accounts.values()):
        raise HTTPException(409, "Email already registered")


@router.post(
    "/auth/signup", tags=["auth"], status_code=201, responses=errors(conflict="Username or email taken")
)
async def sign_up(body: SignUp) -> User:
    """Create a customer account."""
    if any(account.username == body.username for account in store.accounts.values()):
        raise HTTPException(409, "Username already taken")
    check_email_free(body.email)
    return security.create_account(body, "customer")


@router.post("/auth/login", tags=["auth"], responses=errors(401) | {429: _RATE_LIMITED})
async def log_in(body: Credentials) -> Token:
    """Exchange a username and password for a bearer token.

    Limited to 5 failed attempts per minute for each username.
    """
    security.check_login_rate(body.username)
    account = next((one for one in store.accounts.values() if one.username == body.username), None)
    if account is None or not security.is_password(account, body.password):
        store.failed_logins[body.username].append(time.monotonic())
        raise security.unauthorized("Wrong username or password")
    token = secrets.token_urlsafe(32)
    store.sessions[token] = store.Session(account.id, time.monotonic() + security.TOKEN_SECONDS)
    return Token(access_token=token, token_type="bearer", expires_in=security.TOKEN_SECONDS)


@router.post("/auth/logout", tags=["auth"], status_code=204, responses=errors(401))
async def log_out(token: ValidToken) -> None:
    """Revoke the token used for this request."""
    del store.sessions[token]


@router.get("/users/me", tags=["users"], responses=errors(401))
async def get_current_user(user: CurrentUser) -> User:
    return user


@router.patch("/users/me", tags=["users"], responses=errors(401, conflict="Email taken"))
async def update_current_user(body: UserUpdate, user: CurrentUser) -> User:
    """Fields that are left out or null keep their value."""
    if body.email is not None and body.email != user.email:
        check_email_free(body.email)
    for name, value in body.model_dump(exclude_none=True).items():
        setattr(user, name, value)
    return user


@router.get("/admin/users", tags=["admin"], responses=errors(401, 403))
async def list_users(
    user: Admin, role: Role | None = None, page: PageNumber = 1, page_size: PageSize = 20
) -> Page[User]:
    """Admin only."""
    return paged([one for one in store.accounts.values() if role in (None, one.role)], page, page_size)
