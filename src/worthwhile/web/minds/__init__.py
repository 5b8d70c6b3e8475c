"""The pages of minds, their personalities and the home's templates."""

from fastapi import APIRouter

from worthwhile.web.minds import directory, editing, profile

TAB = ("Minds", "/minds")
router = APIRouter()
router.include_router(directory.router)
router.include_router(profile.router)
router.include_router(editing.router, prefix=editing.PERSONALITY)
router.include_router(editing.router, prefix=editing.TEMPLATES + "/{name}")
