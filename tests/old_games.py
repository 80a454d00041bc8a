"""A digest of how a replay plays, which does not depend on the shape of the state."""

import zlib

from pacnet_shared.replay.playhead import Playhead


def digest_of_play(replay):
    playhead, digest = Playhead(replay), 0
    while not playhead.at_end:
        playhead.advance()
        state = playhead.state
        game = (state.tick, state.phase, state.score, state.lives, state.level, state.dots_left)
        actors = [(each.x, each.y, each.heading, each.driver) for each in state.actors()]
        players = [(each.id, each.score, each.catches, each.assists) for each in state.players]
        digest = zlib.crc32(repr((game, actors, players)).encode(), digest)
    return digest
