"""The machine code of `lanes`."""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from jidhr._native.lanes import LANES, load, spread, store

_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_FIRST = ir.Constant(ir.VectorType(ir.IntType(32), LANES), None)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("Lanes")


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    group = context.cast(builder, arguments[1], signature.args[1], types.intp)
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [group])


def _load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.load(_address(context, builder, signature, arguments), align=4)


def _store(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)
    return context.get_dummy_value()


def _spread(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    value = context.cast(builder, arguments[0], signature.args[0], types.float32)
    one = builder.insert_element(ir.Constant(_VECTOR, None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(one, one, _FIRST)


def _if_floats(array: Any, answer: Any) -> Any:
    return answer if array.dtype == types.float32 and array.layout == "C" else None


def _teach(operation: Any, instruction: str) -> None:
    type_callable(operation)(lambda context: lambda a, b: _LANES if a == b == _LANES else None)
    lower_builtin(operation, _LanesType, _LanesType)(
        lambda context, builder, signature, pair: getattr(builder, instruction)(*pair)
    )


register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))
type_callable(spread)(lambda context: lambda value: _LANES)
type_callable(load)(lambda context: lambda array, group: _if_floats(array, _LANES))
type_callable(store)(lambda context: lambda array, group, lanes: _if_floats(array, types.void))
lower_builtin(spread, types.Number)(_spread)
lower_builtin(load, types.Array, types.Integer)(_load)
lower_builtin(store, types.Array, types.Integer, _LanesType)(_store)
_teach(operator.add, "fadd")
_teach(operator.iadd, "fadd")
_teach(operator.mul, "fmul")
