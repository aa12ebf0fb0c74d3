from backbox_host.emulator.bench.power_on import everyday_files
from backbox_host.machine.reader import load_machine


def test_the_benchmark_gives_the_chip_the_same_bytes_each_time():
    first, second = (everyday_files(load_machine("bench"), "pico2") for _ in range(2))
    assert any("journal" in path for path in first)
    assert list(first.items()) == list(second.items())
