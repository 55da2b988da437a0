"""The checker's own account of a curve's numbers, which takes nothing from the spec reader."""

from dataclasses import replace

import pytest

from folders import EDWARDS, KUMMER, MONTGOMERY
from limbsmith.model import edwards
from limbsmith.spec import Kummer, Montgomery
from limbsmith.spec.base_point import base_fault
from limbsmith.spec.catalog import packaged_catalog
from limbsmith.verify.claims.composition import check_composition
from limbsmith.verify.claims.curve import curve_fault


def numbers(name):
    target = packaged_catalog().resolve(name)
    return target.prime.p, target.curve


@pytest.mark.parametrize("name", [*MONTGOMERY, *KUMMER, *EDWARDS])
def test_a_packaged_curve_passes_with_its_own_order_only(name):
    p, curve = numbers(name)
    large = curve.order // curve.cofactor
    assert curve_fault(p, curve) is None
    assert "number of points" in curve_fault(p, replace(curve, cofactor=2, order=2 * large))
    assert "times a prime" in curve_fault(p, replace(curve, cofactor=2))


def test_the_twists_order_is_refused_even_with_a_base_point_on_the_twist():
    p, curve = numbers("curve25519")
    twisted = replace(curve, cofactor=4, order=2 * p + 2 - curve.order)
    assert "number of points" in curve_fault(p, twisted)
    assert "not on the curve" in curve_fault(p, replace(twisted, base=2))


@pytest.mark.parametrize("curve", [Montgomery(10, 4, 0), Kummer(3, 7, 4, 0), Kummer(81, 20, 8, 0)])
@pytest.mark.parametrize("p", [1009, 1019])
def test_it_agrees_with_the_spec_reader_on_every_base_point(p, curve):
    for base in range(p):
        tried = replace(curve, base=base)
        assert (curve_fault(p, tried) is None) == (base_fault(p, tried) is None), base


@pytest.mark.parametrize(
    ("name", "changes", "fault"),
    [
        ("curve25519", {"A": 2}, "singular"),
        ("kl2519", {"a2": 20, "b2": 20}, "singular"),
        ("ed25519", {"d": 4}, "not complete"),
        ("ed25519", {"base": (1, 1)}, "not on the curve"),
        ("ed25519", {"base": edwards.NEUTRAL}, "small order"),
        ("ed25519", {"cofactor": 0}, "out of range"),
    ],
)
def test_a_bad_curve_is_named(name, changes, fault):
    p, curve = numbers(name)
    assert fault in curve_fault(p, replace(curve, **changes))


def test_a_folder_that_claims_half_of_its_points_fails(generated):
    manifest = generated("m4698", ("maax",)).manifest
    curve = manifest.target.curve
    halved = replace(curve, cofactor=curve.cofactor // 2, order=curve.order // 2)
    report = check_composition(replace(manifest, target=replace(manifest.target, curve=halved)))
    assert report.failures == [
        "manifest: the order is not shown to be the curve's number of points"
    ]
