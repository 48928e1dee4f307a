"""Short lists of small numbers, packed into one integer with the last item lowest.

A *key* holds a stem's letters, each a code from 1 to 31. A list of *seats* says which alif or hamza
each of them is, as a number from 0 to 7.
"""

from jidhr._native.kernel import as_int, inner_kernel

LETTER_BITS, SEAT_BITS = 5, 3
_LETTER_MASK, _SEAT_MASK = (1 << LETTER_BITS) - 1, (1 << SEAT_BITS) - 1


@inner_kernel
def joined(key: int, tail: int, tail_length: int) -> int:
    """Return a key with the letters of another after it."""
    return key << LETTER_BITS * tail_length | tail


@inner_kernel
def with_letter(key: int, code: int) -> int:
    """Return a key with one more letter at its end."""
    return key << LETTER_BITS | code


@inner_kernel
def last_letter(key: int) -> int:
    """Return the code of a key's last letter."""
    return key & _LETTER_MASK


@inner_kernel
def without_last_letter(key: int) -> int:
    """Return a key that is one letter shorter."""
    return key >> LETTER_BITS


@inner_kernel
def letter_at(key: int, place: int) -> int:
    """Return the code at a place, which counts back from 0 at the key's end."""
    return key >> LETTER_BITS * place & _LETTER_MASK


@inner_kernel
def with_letter_at(key: int, place: int, code: int) -> int:
    """Return a key with another code at a place."""
    return key & ~(_LETTER_MASK << LETTER_BITS * place) | code << LETTER_BITS * place


@inner_kernel
def key_length(key: int) -> int:
    """Return how many letters a key has."""
    length = as_int(0)
    while key >> LETTER_BITS * length:
        length += 1
    return length


@inner_kernel
def with_seat(seats: int, seat: int) -> int:
    """Return the seats with one more at their end."""
    return seats << SEAT_BITS | seat


@inner_kernel
def last_seat(seats: int) -> int:
    """Return the last of the seats."""
    return seats & _SEAT_MASK


@inner_kernel
def without_last_seat(seats: int) -> int:
    """Return all the seats but the last."""
    return seats >> SEAT_BITS
