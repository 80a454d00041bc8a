"""One visitor, on plain HTTP: the form, each way to steer and type, and what is remembered."""

import pytest

from pacnet_server.room.seating import IDLE_TICKS
from pacnet_shared.geometry import DOWN, LEFT, RIGHT
from pacnet_shared.rules.seats import BLINKY, PACMAN
from pacnet_shared.rules.state import PRESENT
from tests.browser.rig import Tab
from tests.e2e.proxy import HOST

# Browsers trust 127.0.0.1 as they do HTTPS, so what plain HTTP lacks is taken away here.
AS_ON_PLAIN_HTTP = """
delete Navigator.prototype.clipboard;
delete Navigator.prototype.wakeLock;
delete Crypto.prototype.subtle;
"""
LISTEN = """
window.heard = [];
const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function () {
    heard.push([this.context.state, Math.max(...this.buffer.getChannelData(0).slice(0, 4000))]);
    start.call(this);
};
"""
SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    if (hidden) {
        window.plainRequest = requestAnimationFrame;
        window.requestAnimationFrame = (draw) => (window.held = draw);
    } else {
        window.requestAnimationFrame = plainRequest;
        plainRequest(held);
    }
    document.dispatchEvent(new Event("visibilitychange"));
}"""


class Visit:
    def __init__(self, world):
        self.until = world.until
        self.server = world.server("--name", "<b>Ann & co</b>", "--lives", 9)
        self.line = world.line(self.server.port)
        self.url = f"http://{HOST}:{self.line.port}/"
        self.friend = world.desktop(self.server, "Dee", PACMAN)
        self.device = world.device()
        self.device.add_init_script(AS_ON_PLAIN_HTTP + LISTEN)

        # The form is there while the runtime is still on its way.
        held = []
        self.device.route("**/*.wasm", lambda route: held.append(route), times=1)
        self.tab = tab = Tab(self.device).open(f"{self.url}#as=blinky")
        tab.page.get_by_label("Your name").fill("  Zoë 小明 ")
        self.door = tab.page.locator("#door").inner_text()
        self.had_progress_bar = tab.page.get_by_role("progressbar").is_visible()
        tab.page.keyboard.press("Enter")
        self.until(lambda: tab.page.title() and held)[0].continue_()
        self.until(lambda: tab.seat == BLINKY)

    @property
    def player(self):
        """The visitor, as their friend sees them."""
        return next(each for each in self.friend.session.state.players if each.seat == BLINKY)

    def steers(self, direction):
        self.until(lambda: self.friend.session.state.actor(BLINKY).stick == direction)


@pytest.fixture(scope="module")
def visit(module_world):
    made = Visit(module_world)
    made.until(lambda: made.friend.session.state and len(made.friend.session.state.players) == 2)
    return made


def test_the_form_asks_for_a_name_while_the_runtime_loads(visit):
    assert visit.had_progress_bar
    assert "<b>Ann & co</b>" in visit.door
    assert "Invite code" not in visit.door
    visit.until(lambda: visit.friend.session.names.get(visit.player.id) == "Zoë 小明")


def test_a_gamepad_steers_by_its_stick_and_its_d_pad(visit):
    page = visit.tab.page
    page.evaluate("""() => {
        const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
        window.pad = { index: 1, connected: true, buttons, axes: [-0.9, 0.1, 0, 0] };
        navigator.getGamepads = () => [null, pad];
    }""")
    visit.steers(LEFT)
    page.evaluate("pad.axes[0] = 0; pad.buttons[13].pressed = true")
    visit.steers(DOWN)
    page.evaluate("pad.connected = false")
    visit.until(lambda: visit.tab.ask("not app.devices._held"))


def test_chat_takes_keys_an_input_method_and_the_clipboard(visit):
    tab, keys = visit.tab, visit.tab.page.keyboard
    keys.press("ArrowUp")
    assert tab.ask("app.platform.copy('pasted')")
    keys.press("Enter")
    visit.until(lambda: tab.page.evaluate("document.activeElement.id") == "field")
    keys.type("Hi mx")
    keys.press("Backspace")
    tab.devtools("Input.imeSetComposition", text="ni", selectionStart=2, selectionEnd=2)
    tab.devtools("Input.insertText", text="你 ")
    keys.press("ControlOrMeta+v")
    keys.press("Enter")
    visit.until(lambda: any(getattr(n, "text", "") == "Hi m你 pasted" for n in visit.friend.news))
    visit.until(tab.page.locator("#field").is_hidden)


def test_the_mouse_picks_from_a_menu(visit):
    tab = visit.tab
    tab.page.keyboard.press("Escape")
    visit.until(lambda: tab.scene != "RoomScene")
    x, y = visit.until(lambda: tab.ask("[h.rect.center for h in app.canvas.targets.hotspots]"))[0]
    tab.page.mouse.click(x, y)
    visit.until(lambda: tab.scene == "RoomScene")


def test_invite_gives_the_link_and_draws_its_qr_code(visit):
    tab = visit.tab
    tab.page.keyboard.press("Escape")
    visit.until(lambda: tab.ask("hasattr(app.top, 'rows')"))
    tab.run("next(row for row in app.top.rows() if row.label == 'Invite friends').activate()")
    visit.until(lambda: tab.ask("app.top.rows()[0].label") == "Copy the link")
    drawn = "__import__('pacnet_client.render.qr_code', fromlist='_').qr_image.cache_info().hits"
    visit.until(lambda: tab.ask(drawn))
    assert tab.ask("session().invitation.links[0].url").startswith(f"{visit.server.url}#code=")
    tab.run("while hasattr(app.top, 'rows'): app.top.back()")


def test_the_game_is_heard(visit):
    visit.tab.page.keyboard.press("ArrowUp")
    loud = "heard.some(([state, peak]) => state === 'running' && peak > 0.02)"
    visit.until(lambda: visit.tab.page.evaluate(loud))


def test_the_picture_follows_the_window(visit):
    visit.tab.page.set_viewport_size({"width": 700, "height": 900})
    visit.until(lambda: visit.tab.ask("app.canvas.surface.size") == [700, 900])


def test_a_dropped_line_gets_the_seat_back(visit):
    tab, player = visit.tab, visit.player.id
    visit.line.cut()
    visit.until(lambda: tab.ask("session().status.name") == "RECONNECTING")
    visit.until(lambda: visit.player.presence != PRESENT)
    visit.line.mend()
    visit.until(lambda: tab.ask("session().status.name") == "CONNECTED")
    visit.until(lambda: visit.player.presence == PRESENT)
    assert (visit.player.id, tab.ask("session().own_players")) == (player, [player])


def test_the_computer_plays_for_a_hidden_tab_until_it_is_back(visit):
    tab = visit.tab
    tab.page.keyboard.down("ArrowRight")
    visit.steers(RIGHT)
    steered_tick = visit.friend.session.state.tick
    tab.page.evaluate(SET_HIDDEN, True)
    visit.until(lambda: visit.player.presence != PRESENT)
    assert visit.friend.session.state.tick - steered_tick < IDLE_TICKS
    tab.page.keyboard.up("ArrowRight")
    checks = tab.ask("checks()")
    visit.until(lambda: tab.ask("checks()") > checks)
    tab.page.evaluate(SET_HIDDEN, False)
    visit.until(lambda: visit.player.presence == PRESENT)


def test_a_copy_of_the_tab_remembers_the_settings_and_leaves_the_seat_alone(visit):
    tab, player = visit.tab, visit.player.id
    tab.page.keyboard.press("m")
    visit.until(lambda: not tab.ask("app.preferences.sound"))
    # As with Duplicate Tab, the new one starts with a copy of this one's own storage.
    with visit.device.expect_page() as opened:
        tab.page.evaluate("open(location.pathname)")
    copy = Tab(visit.device, opened.value)
    copy.page.wait_for_load_state()
    visit.until(lambda: copy.seat is not None)
    assert copy.ask("app.preferences.sound, app.preferences.name") == [False, "Zoë 小明"]
    assert copy.ask("session().own_players") != [player]
    assert tab.ask("session().failure, session().own_players") == [None, [player]]
    copy.page.close()

    new = Tab(visit.device).open(visit.url)
    assert visit.until(new.page.get_by_label("Your name").input_value) == "Zoë 小明"
    new.page.close()
