"""The style sheets, the script, the icon and the font, served from memory."""

import zlib
from pathlib import Path

from fastapi import APIRouter, HTTPException, Response

# The system's own table of types is often wrong on Windows.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff2": "font/woff2",
}
_FILES = {
    path.name: (path.read_bytes(), _TYPES[path.suffix])
    for path in sorted(Path(__file__).with_name("static").iterdir())
    if path.suffix in _TYPES
}

# Part of each file's address, so that browsers may keep a file for good.
EDITION = f"{zlib.crc32(b''.join(content for content, _ in _FILES.values())):08x}"

router = APIRouter()


@router.get(f"/static/{EDITION}/{{name}}")
async def asset(name: str) -> Response:
    if name not in _FILES:
        raise HTTPException(404)
    content, kind = _FILES[name]
    return Response(content, 200, {"Cache-Control": "max-age=31536000, immutable"}, kind)
