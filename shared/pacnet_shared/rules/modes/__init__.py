"""The ways to play. Nothing outside this folder tells one from another: it asks the `Mode`."""

from typing import Final

from pacnet_shared.rules.modes.base import Mode
from pacnet_shared.rules.modes.classic import Classic
from pacnet_shared.rules.modes.coop import Coop
from pacnet_shared.rules.modes.royale import Royale
from pacnet_shared.rules.modes.versus import Versus
from pacnet_shared.rules.settings import Settings

__all__ = ["MODES", "Mode", "mode_of"]

MODES: Final[dict[str, Mode]] = {
    mode.name: mode for mode in (Classic(), Versus(), Coop(), Royale())
}


def mode_of(settings: Settings) -> Mode:
    return MODES[settings.mode]
