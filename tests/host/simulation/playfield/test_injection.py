from dataclasses import replace

import pytest

from backbox_host import InputError
from backbox_host.simulation.playfield.injection import Fault, parse_fault
from support.sample_machines import bench

MACHINE = bench()


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("dead:lane_a", Fault("dead", "lane_a")),
        ("worn:lane_a@2.5", Fault("worn", "lane_a", 2.5)),
        ("noisy:lane_a", Fault("noisy", "lane_a", 0, "sling_coil")),
        ("noisy:lane_a:left_power@3", Fault("noisy", "lane_a", 3, "left_power")),
        ("broken_eos:left", Fault("broken_eos", "left_eos")),
        ("broken_eos:left_eos", Fault("broken_eos", "left_eos")),
        ("weak_coil:sling_coil", Fault("weak_coil", "sling_coil")),
    ],
)
def test_a_fault_is_parsed(text, fault):
    assert parse_fault(text, MACHINE) == fault


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("dead", "KIND:DEVICE"),
        ("dead:", "KIND:DEVICE"),
        ("noisy:a:b:c", "KIND:DEVICE"),
        ("ded:lane_a", "Did you mean 'dead'"),
        ("dead:lane_aa", "Did you mean 'lane_a'"),
        ("dead:lane_a:sling_coil", "takes no coil"),
        ("noisy:lane_a:sling_coli", "Did you mean 'sling_coil'"),
        ("weak_coil:lane_a", "is not a coil"),
        ("broken_eos:lane_a", "is not a flipper with an EOS"),
        *((f"dead:lane_a@{time}", "not a start time") for time in ("", "soon", "-1", "nan", "inf")),
    ],
)
def test_a_bad_fault_gets_a_remedy(text, said):
    with pytest.raises(InputError, match=f"fault '{text}': .*{said}"):
        parse_fault(text, MACHINE)


def test_noise_needs_a_coil_on_a_machine_with_no_kicker():
    with pytest.raises(InputError, match="name a coil"):
        parse_fault("noisy:lane_a", replace(MACHINE, kickers={}))
