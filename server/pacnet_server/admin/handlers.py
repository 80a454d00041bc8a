"""The operator's commands, at the server's end."""

import logging
from collections.abc import Callable
from typing import Any

from twisted.internet.threads import deferToThread

from pacnet_server.admin.channel_listener import Commands
from pacnet_server.lobby.addresses import household
from pacnet_server.lobby.hub import Hub
from pacnet_server.storage.bans import Bans
from pacnet_shared.errors import PacnetError
from pacnet_shared.limits import CHAT_CHARS
from pacnet_shared.text import clean_text, fold, from_console

log = logging.getLogger(__name__)


class CommandHandlers:
    def __init__(self, hub: Hub, bans: Bans, status: Callable[[], object]) -> None:
        self._hub = hub
        self._bans = bans
        self.by_name: Commands = {
            "status": status,
            "say": self._say,
            "kick": self._kick,
            "address_of": lambda who: household(self._find(who)["address"]),
            "ban": self._ban,
            "unban": self._unban,
        }

    def _say(self, text: str) -> int:
        line = clean_text(text, CHAT_CHARS + 1)
        if not 0 < len(line) <= CHAT_CHARS:
            raise PacnetError(f"nothing was sent: say 1 to {CHAT_CHARS} characters")
        self._hub.announce(line)
        log.info("announced", extra={"fields": {"text": line}})
        return sum(member["connected"] for member in self._members())

    def _kick(self, who: str) -> object:
        member = self._find(who)
        self._hub.kick(member["number"])
        log.info("kicked", extra={"fields": {"member": member["number"], "name": member["name"]}})
        return member["name"]

    async def _ban(self, address: str) -> dict[str, object]:
        self._bans.impose(address)
        log.info("banned", extra={"fields": {"address": address}})
        banned = [member for member in self._members() if household(member["address"]) == address]
        for member in banned:
            self._hub.kick(member["number"], "The host has banned your address from this server.")
        fault = None
        try:
            await deferToThread(self._bans.add, address)
        except PacnetError as error:
            fault = str(error)
            log.warning("the ban was not saved", extra={"fields": {"reason": fault}})
        return {"kicked": [member["name"] for member in banned], "fault": fault}

    async def _unban(self, address: str) -> None:
        await deferToThread(self._bans.remove, address)
        log.info("unbanned", extra={"fields": {"address": address}})

    def _members(self) -> list[dict[str, Any]]:
        return list(self._hub.status()["members"])

    def _find(self, who: str) -> dict[str, Any]:
        """Digits are never a name, or someone called "3" could stand in for number 3."""
        members, who = self._members(), from_console(who)
        if who.isascii() and who.isdigit():
            found = [member for member in members if str(member["number"]) == who]
        else:
            found = [member for member in members if fold(member["name"]) == fold(who)]
        if len(found) != 1:
            several = "several people have that name" if found else f"nobody here is {who!r}"
            raise PacnetError(f"{several}: give a number from `pacnet-server status`")
        return found[0]
