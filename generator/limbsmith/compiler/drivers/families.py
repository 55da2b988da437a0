"""Which drivers a back end has, by curve family."""

from dataclasses import dataclass

from limbsmith.compiler.drivers import (
    eddsa,
    edwards,
    full_point,
    inversion,
    ladder,
    prime_order,
    roots,
)
from limbsmith.compiler.drivers.language import Driver, Module
from limbsmith.contract import api
from limbsmith.contract.family import family_of
from limbsmith.model.roots import lacks_sqrt


@dataclass(frozen=True)
class Drivers:
    """For back ends that run a `single` operation at a time, and for those that run a `batch`."""

    single: tuple[Driver, ...] = ()
    batch: tuple[Driver, ...] = ()


_EXCHANGE = Drivers(
    (ladder.scalarmult, ladder.scalarmult_base),
    (
        *(ladder.scalarmult_batch, ladder.scalarmult_base_batch),
        *(ladder.scalarmult_lanes, ladder.scalarmult_base_lanes),
    ),
)
_GROUP = Drivers(
    (
        *(edwards.scalarmult_base, edwards.scalarmult, edwards.point_add, edwards.point_negate),
        *(edwards.point_decode, edwards.point_encode),
        *(edwards.extended_decode, edwards.extended_encode, edwards.extended_negate),
        *(edwards.extended_scalarmult, edwards.extended_scalarmult_base),
    ),
    (edwards.scalarmult_base_batch, edwards.scalarmult_base_lanes),
)
DRIVERS = {"field": Drivers(), "montgomery": _EXCHANGE, "kummer": _EXCHANGE, "edwards": _GROUP}

# By the name of a protocol, for every back end that is no batch.
PROTOCOL_DRIVERS = {
    "point": (full_point.scalarmult_point,),
    "group": (
        *(prime_order.group_check, prime_order.group_add, prime_order.group_sub),
        *(prime_order.group_scalarmult, prime_order.group_scalarmult_base),
        prime_order.group_from_uniform,
    ),
    "sign": (eddsa.keypair, eddsa.sign, eddsa.signer_init, eddsa.signer_sign, eddsa.verify),
}

# Where a kernel does one round of the ladder, a driver is the public loop around it.
_LOOPS = {api.LADDER_ONCE: ladder.ladder_step, api.LADDER_ONCE_BASE: ladder.ladder_step_base}


def drivers_of(module: Module) -> list[Driver]:
    row = DRIVERS[family_of(module.target).name]
    found = [*(row.batch if module.width > 1 else row.single), inversion.invert]
    if module.lanes == 1:
        found += [loop for once, loop in _LOOPS.items() if once.name in module.routines]
        found += [] if lacks_sqrt(module.target.prime.p) else [roots.sqrt]
    return found
