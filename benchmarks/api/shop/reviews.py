"""What customers say about products."""

from fastapi import APIRouter, HTTPException

from shop import security, store
from shop.common import PageNumber, PageSize, errors, paged
from shop.schemas import Page, Review, ReviewCreate
from shop.security import CurrentUser

router = APIRouter(tags=["reviews"])


def _reviews_of(product_id: int) -> list[store.StoredReview]:
    store.find(store.products, product_id, "Product")
    return [review for review in reversed(store.reviews.values()) if review.product_id == product_id]


@router.get("/products/{product_id}/reviews", responses=errors(404))
async def list_reviews(product_id: int, page: PageNumber = 1, page_size: PageSize = 20) -> Page[Review]:
    """Newest first."""
    return paged(_reviews_of(product_id), page, page_size)


@router.post(
    "/products/{product_id}/reviews", status_code=201, responses=errors(401, 404, conflict="Already reviewed")
)
async def create_review(product_id: int, body: ReviewCreate, user: CurrentUser) -> Review:
    """A user can review a product once."""
    if any(review.user_id == user.id for review in _reviews_of(product_id)):
        raise HTTPException(409, "You have already reviewed this product")
    review = store.StoredReview(
        id=store.next_id("reviews"),
        product_id=product_id,
        user_id=user.id,
        author=user.username,
        created_at=store.now(),
        **body.model_dump(),
    )
    store.reviews[review.id] = review
    return review


@router.delete("/reviews/{review_id}", status_code=204, responses=errors(401, 403, 404))
async def delete_review(review_id: int, user: CurrentUser) -> None:
    """Only the author or an admin can delete a review."""
    security.check_owner_or_admin(user, store.find(store.reviews, review_id, "Review").user_id)
    del store.reviews[review_id]
