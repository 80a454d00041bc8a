import random
from collections import Counter

from tests.odd_requests import play_request, request_examples


def test_any_bytes_get_an_answer_or_none_and_leave_nothing_behind():
    dice, examples, statuses = random.Random(1), request_examples(), Counter()
    for _ in range(1500):
        data = bytearray(dice.choice(examples))
        for _ in range(dice.randint(0, 2)):
            at = dice.randrange(len(data))
            data[at : at + dice.randrange(3)] = dice.randbytes(dice.randrange(3))
        statuses[play_request(bytes(data))[9:12]] += 1
    assert set(statuses) == {b"", b"101", b"200", b"400", b"403", b"404", b"405"}
