"""Who is asking, and what they may do."""

import hashlib
import math
import secrets
import time
from typing import Annotated

from fastapi import Depends, HTTPException
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from shop import store
from shop.schemas import Role, SignUp
from shop.store import Account

TOKEN_SECONDS = 8 * 3600
MAX_FAILED_LOGINS = 5
LOGIN_WINDOW_SECONDS = 60
_bearer = HTTPBearer(scheme_name="bearerAuth", description="The token from `/auth/login`.", auto_error=False)


def _hashed(password: str, salt: bytes) -> bytes:
    # Few rounds, since a suite signs up hundreds of users and nothing here outlives the process.
    return hashlib.pbkdf2_hmac("sha256", password.encode(errors="replace"), salt, 1000)


def create_account(form: SignUp, role: Role) -> Account:
    salt = secrets.token_bytes(16)
    account = Account(
        **form.model_dump(exclude={"password"}),
        id=store.next_id("accounts"),
        role=role,
        created_at=store.now(),
        salt=salt,
        password_hash=_hashed(form.password, salt),
    )
    store.accounts[account.id] = account
    return account


def is_password(account: Account, password: str) -> bool:
    return secrets.compare_digest(account.password_hash, _hashed(password, account.salt))


def unauthorized(detail: str) -> HTTPException:
    return HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})


def check_login_rate(username: str) -> None:
    since = time.monotonic() - LOGIN_WINDOW_SECONDS
    recent = [moment for moment in store.failed_logins[username] if moment > since]
    if len(recent) >= MAX_FAILED_LOGINS:
        raise HTTPException(
            429, "Too many failed log-ins", {"Retry-After": str(math.ceil(recent[0] - since))}
        )


async def valid_token(sent: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> str:
    if sent is None:
        raise unauthorized("Not authenticated")
    session = store.sessions.get(sent.credentials)
    if session is None or session.expires < time.monotonic():
        raise unauthorized("Invalid or expired token")
    return sent.credentials


ValidToken = Annotated[str, Depends(valid_token)]


async def current_user(token: ValidToken) -> Account:
    return store.accounts[store.sessions[token].user_id]


CurrentUser = Annotated[Account, Depends(current_user)]


async def current_admin(user: CurrentUser) -> Account:
    if user.role != "admin":
        raise HTTPException(403, "Administrators only")
    return user


Admin = Annotated[Account, Depends(current_admin)]


def check_owner_or_admin(user: Account, owner_id: int) -> None:
    if user.id != owner_id and user.role != "admin":
        raise HTTPException(403, "This belongs to another user")
