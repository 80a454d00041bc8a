"""Takes a member into the room that they ask for, making it or waking it if need be."""

from pacnet_server.lobby.admission import Admission, refuse_in_clear
from pacnet_server.lobby.connection import Connection
from pacnet_server.lobby.directory import Directory, unlocks
from pacnet_server.lobby.limits import AddressLimits
from pacnet_server.lobby.maze_library import MazeLibrary
from pacnet_server.lobby.rooms import Rooms
from pacnet_server.room.game import Rules
from pacnet_server.room.kicks import Kicks
from pacnet_server.room.member import Member, Refused
from pacnet_server.room.record import MazeChoice, RoomRecord
from pacnet_server.room.room import Room
from pacnet_server.room.services import Services
from pacnet_server.stream.router import Router
from pacnet_shared.mazes.model import Maze
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules.settings import Settings
from pacnet_shared.steps import Steps
from pacnet_shared.text import fold


class Entrance:
    def __init__(
        self,
        settings: Settings,
        services: Services,
        router: Router,
        limits: AddressLimits,
        library: MazeLibrary,
        directory: Directory,
        admission: Admission,
        rooms: Rooms,
    ) -> None:
        self._settings = settings
        self._services = services
        self._router = router
        self._limits = limits
        self._library = library
        self._directory = directory
        self._admission = admission
        self._rooms = rooms

    def find(
        self, connection: Connection, member: Member, asked: m.EnterRoom, now_s: float
    ) -> Steps[Room]:
        """A room that the member may enter. It may be one that is not yet in use."""
        refuse_in_clear(connection.arrival, asked.password, m.ROOM_CODE)
        loaded: tuple[MazeChoice, ...] = ()
        mazes: tuple[Maze, ...] = ()
        has_turn = False
        # Others may make or change the room while its mazes are read, so we then look again.
        while True:
            record = self._admission.find_room(connection, asked, now_s)
            room = self._rooms.by_name.get(fold(record.name)) if record else None
            if record is not None:
                self._check(connection, member, record, room, asked, now_s)
            if room is not None:
                return room
            if record is not self._directory.default:
                self._rooms.check_space(member)
            settings, choices = self._rules(connection, member, record, asked)
            if choices == loaded:
                return self._open(member, record, asked, Rules(settings, choices, mazes), now_s)
            if not has_turn and self._library.takes_steps(choices):
                # After a restart all of a room's members ask at once, and only one need read them.
                has_turn = True
                yield
                continue
            allowance = self._limits.of(connection.household)
            loaded, mazes = choices, (yield from self._library.load(choices, allowance, now_s))

    def _check(
        self,
        connection: Connection,
        member: Member,
        record: RoomRecord,
        room: Room | None,
        asked: m.EnterRoom,
        now_s: float,
    ) -> None:
        is_own_and_empty = room is None and member.person == record.owner
        # Whoever expects to be making a locked room must not land in a stranger's open one.
        expects_lock = asked.password and not (asked.room_id or asked.code or record.lock)
        clashes = asked.must_be_new or (expects_lock and room is None and record.owner)
        if clashes and not is_own_and_empty:
            text = f"There is a room called {record.name}. Choose another name."
            raise Refused(m.NO_ENTRY, text)
        if room is None or room is not self._rooms.room_of(member):
            self._admission.to_room(connection, member, record, asked, now_s)
        if room is not None:
            room.check_entry(member, asked.players)
        else:
            kicks = Kicks(record)
            kicks.expire(self._services.wall_s())
            kicks.check_entry(member)

    def _rules(
        self, connection: Connection, member: Member, record: RoomRecord | None, asked: m.EnterRoom
    ) -> tuple[Settings, tuple[MazeChoice, ...]]:
        settings, choices = self._settings, self._library.defaults
        if record is not None and not asked.must_be_new:
            settings = record.settings
            # The server may have been restarted without one of its mazes.
            choices = record.mazes if all(map(self._library.has, record.mazes)) else choices
        if _sets_rules(member, record, asked):
            settings = asked.settings or settings
            choices = self._library.choose(asked.mazes, connection.sent_mazes) or choices
        return settings, choices

    def _open(
        self,
        member: Member,
        record: RoomRecord | None,
        asked: m.EnterRoom,
        rules: Rules,
        now_s: float,
    ) -> Room:
        directory, in_use = self._directory, self._rooms.by_name
        if record is None or asked.must_be_new:
            name = record.name if record else asked.room
            record = directory.make(name, member, rules.settings, rules.choices, in_use)
            directory.set_password(record, asked.password)
        elif _sets_rules(member, record, asked):
            directory.set_rules(record, rules.settings, rules.choices)
            if asked.password and not unlocks(record.lock, asked.password):
                directory.set_password(record, asked.password)
        return Room(record, rules, self._router, self._services, asked.wait, now_s)


def _sets_rules(member: Member, record: RoomRecord | None, asked: m.EnterRoom) -> bool:
    """An owner who opens their room afresh, and is not just finding their way back to it."""
    return record is None or (member.person == record.owner and not asked.room_id)
