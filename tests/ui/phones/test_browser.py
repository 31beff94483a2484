"""Whole rounds, played on emulated phones against the real window."""

from tests.pictures import picture_file
from tests.ui.phones.browser import until

SPORES = """
    team Colony players
    add Juniper team=Colony hp=12 anchors=2 hand=4H,9C,KD germs=Spines:H:attack
    add Moss team=Colony hp=6 anchors=1 hand=2C,5S,8D germs=Bark:C:defend
    add Hound team=Blight hp=30 hand=6S
    add Lurker team=Blight hp=30 hand=10S
"""


def sheet(gm, name):
    return next(each.sheet for each in gm.session.scene if each.name == name)


def test_a_round_of_sporebound(gm, phone):
    gm.start("sporebound", SPORES)
    juniper, moss = phone("Juniper"), phone("Moss", scheme="light")
    assert not juniper.page.evaluate("isSecureContext")
    juniper.tap("9 of Clubs", "4 of Hearts")
    juniper.sees("4♥ is set")
    moss.sees("1 of 4 have set a card")
    assert "4♥" not in moss.text and juniper.faults() == []
    moss.tap("5 of Spades")
    juniper.sees("2 of 4")
    gm.type("d")
    gm.key("Enter")
    juniper.sees("Your turn, with 4♥")
    moss.sees("Moss must wait for Juniper")
    assert juniper.faults() == moss.faults() == []
    juniper.tap("Lurker", "Attack Lurker")
    moss.sees("Lurker Flinches")
    moss.tap("Bark", "8♦", "Moss", "Juniper", "Bark: Juniper")
    until(lambda: sheet(gm, "Juniper").defense == 5)
    gm.line("attack Hound Moss")
    juniper.sees("Moss is at 0 HP. Emergency Refresh?")
    moss.tap("Yes")
    until(lambda: not gm.session.fight.pending)
    gm.key("Ctrl+Return")
    juniper.sees("Round 2")
    gm.check("Moss hp=6 anchors=0")
    gm.check("Lurker hp=26")
    assert "4" not in juniper.page.locator(".hand").text_content()


def test_a_fight_of_high_card(gm, phone):
    gm.start("highcard", "team Crew players\nadd Ann team=Crew\nadd Bob team=Crew card=3\nadd Guard card=J")
    ann, bob = phone("Ann"), phone("Bob")
    ann.tap("Call combat on", "Call combat on Guard")
    bob.tap("Join Guard")
    bob.sees("You support Guard")
    bob.tap("Leave the side")
    until(lambda: "You support" not in bob.text)
    bob.tap("Join Ann")
    bob.sees("You support Ann")
    gm.line("resolve")
    ann.sees("Ann, show your card")
    assert ann.faults() == bob.faults() == []
    ann.tap("Jack")
    bob.sees("Ann wins")
    gm.check("table totals=12,11")


def test_a_round_of_qags(gm, phone):
    gm.start("qags", "team A players\nadd Ann team=A body=14\nadd Bob team=A\nadd Thug team=B hp=30\nadd Rat team=B")
    ann, bob = phone("Ann"), phone("Bob")
    bob.tap("Something else")
    bob.type("What you do", 'Shout "Run", twice')
    ann.tap("Rat", "Fight Rat")
    ann.sees("fights Rat")
    ann.tap("Take it back")
    until(lambda: not sheet(gm, "Ann").pairings)
    ann.tap("Fight Thug")
    ann.sees("You have declared: Fight Thug")
    until(lambda: [gm.session.scene.name(who) for who in gm.panel.involved()] == ["Ann", "Thug"])
    gm.line("damage Rat 1")
    bob.sees("Rat is hurt")
    # What Bob has typed outlasts the others' steps.
    bob.page.keyboard.press("Enter")
    bob.sees('You have declared: Shout "Run", twice')
    gm.line("melee Ann Thug rolls=?,20")
    ann.sees("Ann, roll a d20")
    assert ann.faults() == []
    ann.tap("12")
    bob.sees("Ann beats Thug")
    ann.sees("You have acted this round")
    gm.line("shoot Rat Bob")
    bob.tap("Roll it for me")
    until(lambda: not gm.session.fight.pending)
    gm.line("end-round")
    ann.sees("Round 2")
    assert sheet(gm, "Thug").hp < 30
    # A die stands before its roller's name, or it would pass for the winner's.
    gm.line("melee Thug Ann rolls=3,19")
    bob.sees("Thug beats 19Ann")


def test_a_round_of_d20(gm, phone):
    heroes = "team A players\nadd Ann team=A\nlearn Ann Sword bonus=5 damage=2d6+1\nadd Bob team=A\ndamage Bob 10"
    gm.start("d20", f"{heroes}\nadd Ogre team=B hp=40 ac=12 initiative=1")
    ann, bob = phone("Ann"), phone("Bob")
    ann.type("Your d20", "19")
    ann.tap("Give initiative")
    ann.sees("Your initiative is 19")
    gm.line("initiative")
    bob.tap("8")
    ann.sees("Your turn")
    assert ann.faults() == []
    ann.tap("Advantage", "Sword: Ogre")
    ann.sees("roll to hit, with advantage")
    ann.tap("15")
    ann.sees("2d6 for damage")
    ann.tap("9")
    bob.sees("Ann hits Ogre")
    ann.tap("End turn")
    bob.sees("Bob, roll a death save")
    bob.tap("11")
    bob.tap("End turn")
    until(lambda: gm.session.scene.name(gm.session.scene.table.turn) == "Ogre")
    gm.line("next")
    bob.sees("Round 2")
    gm.check("Ogre hp=30")
    gm.check("Bob death_successes=1")


def test_a_phone_outlives_a_reload_lost_wifi_and_a_restart_and_never_acts_twice(gm, phone):
    gm.start("sporebound", SPORES)
    juniper = phone("Juniper")
    juniper.page.reload()
    before = gm.session.fight.history.done
    # The window has the tap, and the phone reloads before it hears so.
    with juniper.page.expect_request("**/act"):
        juniper.tap("King of Diamonds")
    juniper.page.reload()
    juniper.sees("K♦ is set")
    assert gm.session.engine.fight.history.done == before + 1

    juniper.context.set_offline(True)
    juniper.sees("Out of touch")
    juniper.tap("9 of Clubs")
    gm.line("reveal")
    juniper.context.set_offline(False)
    juniper.sees("That choice has gone")
    juniper.sees("with K♦")
    gm.key("Ctrl+Z")
    juniper.sees("K♦ is set")
    gm.line("take-card Juniper")
    until(lambda: "That choice has gone" not in juniper.text)
    gm.line("card Juniper KD")
    gm.line("reveal")
    juniper.sees("with K♦")

    gm.launch()
    juniper.sees("Out of touch")
    juniper.tap("Attack Hound")
    gm.click(gm.button("Turn them on"))
    juniper.sees("Juniper attacks Hound")
    until(lambda: "Out of touch" not in juniper.text)
    assert gm.session.engine.fight.history.done == before + 5


def test_one_phone_holds_two_seats_with_pictures_large_text_and_names_that_stay_text(gm, phone, tmp_path):
    gm.start("sporebound", f'{SPORES}\nset Hound name="<img src=x onerror=alert(1)>"')
    gm.session.do(f'picture Juniper "{picture_file(tmp_path / "a.png")}"')
    both, television = phone("Juniper"), phone(size=(1280, 720))
    television.tap("Just watch")
    television.sees("<img src=x onerror=alert(1)>")
    until(lambda: both.page.evaluate("document.querySelector('.me img').naturalWidth"))
    both.tap("Sheet")
    both.sees("Spines (Hearts, attack)")
    both.tap("Take another seat", "Moss")
    both.button("2 of Clubs")
    both.enlarge_text()
    assert both.faults() == []
    both.tap("2 of Clubs", "4 of Hearts")
    television.sees("2 of 4 have set a card")
    gm.key("Ctrl+Return")
    both.sees("Your turn, with 2♣")
    assert "Your turn, with 2♣" in both.page.get_by_role("status").text_content()
    both.tap("More")
    assert both.faults() == television.faults() == []
    both.tap("Back")
    both.button("Attack")

    gm.key("F6")
    television.sees("The curtain is drawn")
    both.sees("The curtain is drawn")
    assert "Take a seat" not in both.text
    gm.key("F6")
    hosting = gm.window.phones.hosting
    hosting.unseat(next(iter(hosting.desk.views().seats)))
    both.sees("The GM has freed your seat")
    both.sees("Your turn, with 2♣")
    hosting.renew()
    both.sees("This link no longer works")
