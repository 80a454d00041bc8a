from pacnet_shared.rate_limit import Bucket


def test_a_burst_is_followed_by_the_steady_rate():
    bucket = Bucket(burst=3, per_s=2)
    assert [bucket.take(10) for _ in range(4)] == [True, True, True, False]
    assert [bucket.take(11) for _ in range(3)] == [True, True, False]
    assert not bucket.is_full(12) and bucket.is_full(12.5)


def test_waiting_never_earns_more_than_the_burst():
    bucket = Bucket(burst=8, per_s=4)
    assert not bucket.take(1000, cost=9)
    assert bucket.take(1000, cost=8) and bucket.is_empty(1000)


def test_what_is_spent_beyond_the_burst_is_owed():
    bucket = Bucket(burst=2, per_s=1)
    bucket.spend(0, 5)
    assert not bucket.take(3.9) and bucket.take(4)
