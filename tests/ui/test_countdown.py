from bulbous_p2p.ui.countdown import Countdown


def test_it_counts_down_to_zero_and_stays_there():
    countdown = Countdown(3, now=100)
    assert [countdown.left(now) for now in range(101, 106)] == [2, 1, 0, 0, 0]


def test_it_starts_again_after_a_sleep_or_a_clock_set_back():
    countdown = Countdown(20, now=100)
    assert [countdown.left(now) for now in (102, 900, 901, 50)] == [18, 20, 19, 20]
