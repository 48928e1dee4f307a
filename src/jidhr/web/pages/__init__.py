"""The pages. Each works without scripts, and keeps what the visitor typed when it fails."""

from fastapi import APIRouter

from jidhr.web.pages import classify, collections, models, reference, search, tasks, topics, words

router = APIRouter()
for _page in (search, words, classify, reference, collections, topics, models, tasks):
    router.include_router(_page.router)
