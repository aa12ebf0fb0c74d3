"""The display's end of the wire, with bytes that are cut, lost and damaged."""

from random import Random

from backbox.dmd import slots
from backbox.dmd.packets import HELLO, PACKET_BYTES, pack
from backbox.dmd.receiver import Receiver


def packets(slot, data):
    made, is_last = [], False
    while not is_last:
        packet = bytearray(PACKET_BYTES)
        is_last = pack(packet, slot, data, len(made))
        made.append(bytes(packet))
    return made


def greeted():
    heard = []
    receiver = Receiver(0, lambda *slot: heard.append(slot))
    receiver.feed(packets(HELLO, b"")[0])
    return receiver, heard


def test_a_slot_of_any_length_arrives_with_a_score_between_its_pieces():
    for length in range(slots.MOST_BYTES + 1):
        receiver, heard = greeted()
        data = bytes(Random(length).choices(b"ABC123", k=length))
        first, *rest = packets(slots.PAGE, data)
        for byte in b"".join([first, *packets(slots.SCORES, b"9" * 12), *rest]):
            receiver.feed(bytes([byte]))
        assert sorted(heard) == [(slots.SCORES, b"9" * 12), (slots.PAGE, data)]
        assert list(receiver.status[1:3]) == [1, len(rest) + 2]


def test_any_byte_that_is_lost_or_damaged_gives_no_wrong_slot_and_asks_for_all_again():
    whole = b"".join(packets(slots.MESSAGE, b"A MESSAGE OF THREE PACKETS"))
    for at in range(len(whole)):
        for instead in (b"", bytes([whole[at] ^ 4])):
            receiver, heard = greeted()
            receiver.feed(whole[:at] + instead + whole[at + 1 :] + packets(slots.SCORES, b"10")[0])
            assert (heard, receiver.status[1]) == ([(slots.SCORES, b"10")], 0)
