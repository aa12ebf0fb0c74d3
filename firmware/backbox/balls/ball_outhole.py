"""What an outhole and the trough that it feeds tell about each other. A ball from the one can only reach the other."""

from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.balls.ball_device import BallDevice, Owner


class OutholeFeed:
    @boot_only
    def __init__(self, outhole: "BallDevice", balls: "Owner") -> None:
        self._outhole, self._balls = outhole, balls
        self._unnoticed = 0  # balls in a row that reached the trough, with the outhole's switch never opening

    def seems_gone(self, device: "BallDevice") -> bool:
        """Whether a ball has left either of the two, with one that came in meanwhile hiding that."""
        outhole, trough = self._outhole, self._balls.trough
        if device is trough:
            is_fed = outhole.is_sending() and trough.counter.touched and outhole.seems_gone()
            return is_fed and trough.counter.seen() == trough.count
        may_have_it = trough.ejecting or trough.counter.seen() > trough.count
        is_sure = trough.counts_at_entrance or trough.counter.has_taken_one_in()
        has_moved = is_sure or outhole.counter.moved_since(outhole.counter.switches[0])
        return may_have_it and trough.counter.touched and has_moved

    def arrived(self) -> None:
        outhole = self._outhole
        self._unnoticed = self._unnoticed + 1 if outhole.witnesses() else 0
        if self._unnoticed > 1:  # once, it may have had a second ball right behind
            outhole.counter.blame("stuck_closed", outhole.counter.switches[0])

    def left(self) -> None:
        """The outhole's ball has gone, and the trough shows no more than it did."""
        trough = self._balls.trough
        if trough.counter.touched and not (trough.ejecting or trough.counter.timer.running):
            self._balls.left(trough, False)  # it came, so the trough's last kick moved two
        else:
            trough.count += 1
            trough.counter.set_count(max(trough.count, trough.counter.seen()))
