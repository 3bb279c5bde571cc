"""One canonical msgpack form for frozen dataclasses, read back by their annotations.

A dataclass is the array of its fields. A member of a `Family` has its `kind` first. There are no
maps, floats or negative numbers, and bytes that would not be written exactly so are refused.

A field or a kind that a later protocol brought is declared once, and says `since` when. An earlier
protocol does not encode it, and reads the field as its default.
"""

import re
from collections.abc import Callable
from dataclasses import Field, dataclass, field, fields, is_dataclass
from functools import cache, partial
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Generic,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

import msgpack

from bulbous_p2p.crypto.group import Operand, Point, Scalar
from bulbous_p2p.table.limits import CHAT_CHARACTERS, MESSAGE_BYTES
from bulbous_p2p.table.text import JOINERS, clean, is_name

T = TypeVar("T")
LONGEST_ARRAY = 256
_DEEPER_THAN_ANY_SHAPE = b"\x91" * 16 + b"\xc0"


class Malformed(ValueError):
    """Bytes that are not the canonical form of what was expected."""


def at_most(count: int) -> Callable[[Any], bool]:
    """A condition for `Annotated`, where any function of the value may stand."""
    return lambda value: len(value) <= count


Hash = Annotated[bytes, lambda value: len(value) == 32]
Signature = Annotated[bytes, lambda value: len(value) == 64]
Word = Annotated[str, re.compile(r"[!-~]{1,32}").fullmatch]
Name = Annotated[str, is_name]
Line = Annotated[str, at_most(CHAT_CHARACTERS), lambda value: value == clean(value)]


def since(protocol: int, default: T) -> T:
    """A field that this protocol brought. A kind says so with a class variable, `since`."""
    return field(default=default, metadata={"since": protocol})


def encode(value: object, protocol: int = 1) -> bytes:
    return msgpack.packb(value, default=partial(_flatten, protocol))


def decode(shape: type[T], raw: bytes, protocol: int = 1) -> T:
    value: T = _reader(cast(Any, shape), protocol)(_unpack(raw))
    return value


@dataclass(frozen=True)
class Family(Generic[T]):
    """A union of dataclasses, told apart by the `kind` that each declares."""

    union: Any
    protocol: int = 1

    def encode(self, member: T) -> bytes:
        kind = member.kind  # type: ignore[attr-defined]
        return encode([kind, *_flatten(self.protocol, member)], self.protocol)

    def decode(self, raw: bytes) -> T:
        match _unpack(raw):
            case (str(kind), *values):
                for shape in get_args(self.union):
                    if shape.kind == kind and getattr(shape, "since", 1) <= self.protocol:
                        member: T = _reader(shape, self.protocol)(tuple(values))
                        return member
        raise Malformed("unknown kind")


@cache
def _fields(shape: Any, protocol: int) -> list[Field[Any]]:
    return [it for it in fields(shape) if it.metadata.get("since", 1) <= protocol]


def _flatten(protocol: int, value: Any) -> Any:
    if isinstance(value, Point | Scalar):
        return value.raw
    return [getattr(value, it.name) for it in _fields(cast(Any, type(value)), protocol)]


def _unpack(raw: bytes) -> object:
    try:
        value = msgpack.unpackb(
            raw,
            use_list=False,
            max_str_len=MESSAGE_BYTES,
            max_bin_len=MESSAGE_BYTES,
            max_array_len=LONGEST_ARRAY,
            max_map_len=0,
            max_ext_len=0,
        )
        if msgpack.packb(value) == raw:
            return value
    except (RecursionError, msgpack.StackError):
        # Either the bytes nest too deeply, or our own stack ran out, which is no sender's fault.
        try:
            msgpack.packb(msgpack.unpackb(_DEEPER_THAN_ANY_SHAPE))
        except msgpack.StackError:
            raise RecursionError("too little stack is left to decode a value") from None
    except (ValueError, OverflowError, msgpack.UnpackException):
        pass
    raise Malformed("not canonical msgpack")


def _require(condition: object) -> None:
    if not condition:
        raise Malformed("a field has the wrong type or size")


@cache
def _reader(shape: Any, protocol: int) -> Callable[[Any], Any]:
    """A function that checks an unpacked value against an annotation, and builds the object."""
    origin, arguments = get_origin(shape), get_args(shape)
    if shape == Operand:
        return _element(Point.decode_operand)
    if origin is Annotated:
        return _checked(_reader(arguments[0], protocol), arguments[1:])
    if origin in (Union, UnionType):
        [read] = (_reader(member, protocol) for member in arguments if member is not NoneType)
        return lambda value: None if value is None else read(value)
    if origin is tuple and arguments[-1] is ...:
        read, array = _reader(arguments[0], protocol), _plain(tuple)
        return lambda value: tuple(map(read, array(value)))
    if origin is tuple:
        return _row(lambda *values: values, [_reader(it, protocol) for it in arguments])
    if shape in (Point, Scalar):
        return _element(shape.decode)
    if isinstance(shape, type) and is_dataclass(shape):
        hints = get_type_hints(shape, include_extras=True)
        return _row(shape, [_reader(hints[it.name], protocol) for it in _fields(shape, protocol)])
    if shape is str and protocol == 1:
        return _checked(_plain(str), (lambda text: not JOINERS.search(text),))
    return _plain(shape)


def _plain(shape: type) -> Callable[[Any], Any]:
    def read(value: Any) -> Any:
        _require(type(value) is shape and not (isinstance(value, int) and value < 0))
        return value

    return read


def _checked(inner: Callable[[Any], Any], conditions: tuple[Any, ...]) -> Callable[[Any], Any]:
    def read(value: Any) -> Any:
        result = inner(value)
        _require(all(condition(result) for condition in conditions))
        return result

    return read


def _row(build: Callable[..., Any], readers: list[Callable[[Any], Any]]) -> Callable[[Any], Any]:
    def read(value: Any) -> Any:
        _require(type(value) is tuple and len(value) == len(readers))
        return build(*[reader(item) for reader, item in zip(readers, value, strict=True)])

    return read


def _element(decode: Callable[[bytes], Point | Scalar]) -> Callable[[Any], Any]:
    def read(value: Any) -> Any:
        _require(type(value) is bytes)
        try:
            return decode(value)
        except ValueError as error:
            raise Malformed(str(error)) from None

    return read
