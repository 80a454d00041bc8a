from pacnet_shared.protocol import messages as m
from pacnet_shared.rules.seats import ANY_SEAT
from tests.peers import Stage


def test_the_first_player_back_after_a_restart_cannot_remove_the_others():
    stage = Stage()
    stage.join("Ann", ANY_SEAT, room="party", person=b"Ann")
    stage.restart()
    mal = stage.join("Mal", ANY_SEAT, room="party", address="10.0.6.66", person=b"Mal")
    cy = stage.join("Cy", room="party", address="10.0.0.2", person=b"Cy")
    stage.tick()
    mal.send(m.Kick(cy.number))
    assert "owner to come back" in mal.last(m.Refusal).text
    assert not cy.all(m.Refusal)
