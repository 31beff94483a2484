import pytest

from tests.playing import who
from tests.sporebound import cases, go_on, play
from tracker.model.log import Fact
from tracker.reports.state_json import state_of

RULES = """
== an attack needs a target who is up and in the same Zone, however it is spelled
add Ann zone=Hall; add Bob zone=hall; add Cy; add Di zone=Hall hp=0; round Ann=2; ! attack Ann Cy; ! attack Ann Di
attack Ann Bob; ? Bob hp=8
== Defense adds up, reaches any Zone, and is lost before HP
add Ann; add Bob zone=Yard; add Cy; round Ann=2 Bob=3 Cy=4; defend Ann; defend Bob Ann; attack Cy Ann
? Ann hp=10 defense=1
== a target who leaves in the same step is still hit
add Ann zone=Hall; add Bob zone=Hall; round Ann=5 Bob=5; interact Bob move=Yard; attack Ann Bob; ? Bob hp=5 zone=Yard
== a Flinch costs the card, and the end of the round clears it
add Ann; add Bob hand=9H,2C; round Ann=2 Bob=9; attack Ann Bob; ? Bob flinched=yes cards_left=1; ! pass Bob
end-round; ? Bob flinched=no immune=yes
== someone dropped before their turn is incapacitated, not Flinched, and is not immune later
add Ann; add Bob hp=2 hand=9H,2C; round Ann=2 Bob=9; attack Ann Bob; ? Bob flinched=no status=incapacitated cards_left=1
heal Bob 1; end-round; ? Bob immune=no
== someone healed from 0 HP in the same step still Flinches
add Ann hp=2; add Bob germs=Mend:D:heal; add Rot; round Ann=K Bob=5D Rot=5; germ Bob Mend Ann; attack Rot Ann
? Ann status=up flinched=yes
== an empty hand Flinches too
add Ann; add Bob; round Ann=Q; attack Ann Bob; ? Bob flinched=yes
== Defense from before the step prevents a Flinch, though the step uses it up
add Ann defense=1; add Bob; add Cy; round Ann=9 Bob=3 Cy=3; attack Bob Ann; attack Cy Ann; ? Ann hp=5 flinched=no
== Defense from the same step prevents none
add Ann; add Bob; add Cy; round Ann=9 Bob=3 Cy=3; defend Bob Ann; attack Cy Ann; ? Ann hp=7 defense=3 flinched=yes
== damage and falls go through Defense and cause no Flinch
add Ann; add Bob defense=3; round Ann=2 Bob=9; damage Bob 2; fall Bob 40; damage Bob 1; ? Bob hp=8 flinched=no
== healing comes after HP has stopped at 0
add Ann hp=2 max_hp=10 anchors=1; add Bob germs=Mend:D:heal; add Rot; round Ann=K Bob=5D Rot=5
germ Bob Mend Ann; attack Rot Ann; ? pending no; ? Ann hp=5 status=up
== an Emergency Refresh as an action comes after the step's attacks
add Ann hp=2 max_hp=10 anchors=2; add Rot; round Ann=5 Rot=5; emergency-refresh Ann; attack Rot Ann
? pending no; ? Ann hp=10 anchors=1 exhausted_anchors=0
== an Emergency Refresh at 0 HP keeps a turn to come, and excess damage is lost
add Ann hp=1 max_hp=9 defense=1 anchors=1 hand=KD,2C spent=2C; add Rot; round Ann=K Rot=9; attack Rot Ann
? Ann hp=1; answer yes; ? Ann hp=9 cards_left=2 vulnerable=no; ? table steps=Ann; pass Ann; ? Ann cards_left=1
== without it, card and turn are lost
add Ann hp=1 defense=1 anchors=1 hand=KD; add Rot; round Ann=K Rot=9; attack Rot Ann; answer no
? Ann status=incapacitated cards_left=0 flinched=no; ? table steps=
== those at 0 HP are asked in roster order
add Ann hp=5 anchors=1; add Bob hp=5 anchors=1; round Ann=5 Bob=5; attack Bob Ann; attack Ann Bob; answer yes
answer no; ? Ann status=up; ? Bob status=incapacitated
== Anchors that are exhausted or in crisis are not usable
add Ann anchors=1 exhausted_anchors=1; anchor Ann usable crisis; ! anchor Ann usable crisis; round
! emergency-refresh Ann; damage Ann 10; ? pending no; anchor Ann exhausted usable; ? Ann anchors=1 crisis_anchors=1
== setting HP to and from 0 is like damage and healing
add Ann anchors=1; set Ann hp=0; answer yes; ? Ann hp=10; set Ann hp=0; ? Ann status=incapacitated
set Ann hp=3; ? Ann status=up
== healing stops at full HP, and does not raise the dead
add Ann hp=3 max_hp=8; heal Ann 20; ? Ann hp=8; kill Ann force; ? Ann hp=0 status=dead; ! heal Ann 1; ! kill Ann force
== the app never kills, and a kill needs both conditions
add Ann vulnerable; add Bob hp=0; ! kill Ann; ! kill Bob; damage Ann 99; ? Ann hp=0 status=incapacitated; kill Ann
== a test compares combat values, and a tie passes
add Ann; add Bob; round Ann=8 Bob=8; interact Ann move=Roof against=K; interact Bob move=Roof against=9
? pending no; ? Ann zone=Roof; ? Bob zone=none
== an Ace is the Storyteller's weakest card
add Ann; round Ann=2; interact Ann move=Roof against=A; ? Ann zone=Roof
== only those with a card in a later step can help
add Ann; add Bob; add Cy; add Di; add Ed; round Ann=4 Bob=4 Cy=2 Di=9; pass Cy; pass Bob
interact Ann move=Roof against=6; ! answer Ann; ! answer Bob; ! answer Cy; ! answer Ed; answer none; ? Ann zone=none
? table steps=Di/Ed
== too little help still costs the card, and the helper acts with an empty hand
add Ann; add Bob hand=9H; round Ann=4 Bob=9; interact Ann move=Roof against=7; answer Bob
? Ann zone=none; ? Bob cards_left=0; attack Bob Ann; ? Ann hp=10
== one card helps one test
add Ann; add Bob; add Cy; round Ann=4 Bob=4 Cy=9; interact Bob move=Roof against=6; interact Ann move=Roof against=6
answer Cy; ? pending no; ? Ann zone=Roof; ? Bob zone=none
== tests come before attacks, so a target can still help
add Ann; add Bob; add Rot; round Ann=4 Rot=4 Bob=9; attack Rot Bob; interact Ann move=Roof against=6; answer Bob
? Ann zone=Roof; ? Bob flinched=yes
== a failed test picks nobody up
add Ann; add Bob hp=0; round Ann=2; interact Ann carry=Bob against=9; ? Ann carrying=none
== a Germ is used on oneself unless a target is named, and reaches any Zone
add Ann germs=Bark:C:defend; add Bob zone=Yard; add Cy; round Ann=6C; germ Ann bark; ? Ann defense=6
end-round force; round Ann=4C; germ Ann Bark Bob,Cy; ? Bob defense=4; ? Cy defense=4; ? Ann defense=0
== a Royal Germ needs exactly its face card, and is worth 8 unless told
add Ann; add Rot; learn Ann Crown royal=K effect=attack; round Ann=J; ! germ Ann Crown Rot; correct Ann K
germ Ann Crown Rot; ? pending no; ? Rot hp=2
== with a discard the lower value counts, and the played card sets the step
add Ann germs=Spines:H:attack hand=3S,9C; add Rot; round Ann=3S Rot=5; ! germ Ann Spines Rot discard=3S
! germ Ann Spines Rot discard=4C; germ Ann Spines Rot discard=9; ? Rot hp=7 flinched=yes; ? Ann cards_left=0
== a needless discard is kept
add Ann germs=Bark:C:defend hand=9C,2S; round Ann=9; germ Ann Bark discard=2S; ? Ann defense=9 cards_left=1
== an empty hand uses no Germ
add Ann germs=Bark:C:defend,Crown:K:defend; round; ! germ Ann Bark; ! germ Ann Bark discard=4C; ! germ Ann Crown
== a missing suit is asked for when it matters
add Ann germs=Bark:C:defend; round Ann=7; germ Ann Bark; ? pending yes; ! answer H; answer C; ? Ann defense=7
end-round; round Ann=7; germ Ann Bark discard=3; answer hearts; ? Ann defense=3
== the hand narrows the suit down
add Ann germs=Bark:C:defend hand=7C,7H; round Ann=7; germ Ann Bark; ! answer S; answer C; ? Ann spent=7C
== no suit is asked for when the hand rules the Germ's out
add Ann germs=Bark:C:defend,Crown:KD:note hand=KH,KS,3D; round Ann=K; ! germ Ann Bark; ! germ Ann Crown
germ Ann Bark discard=3; ? pending no; ? Ann defense=3 cards_left=1
== a note changes nothing but the card
add Ann germs=Pollen:D:note hand=5D; add Bob; round Ann=5; germ Ann Pollen Bob; ? Ann cards_left=0
? Bob hp=10 defense=0 flinched=no
== learning again replaces a Germ
add Ann; learn Ann Bark suit=C effect=defend; learn Ann bark royal=Q effect=heal value=3; ? Ann germs=bark:Q:heal:3
! set Ann germs=A:H:note,a:S:note; ! set Ann germs=A:5:note; unlearn Ann Bark; ? Ann germs=
== house rule: each attack meets the whole pool, which falls by their sum
house-rule defense-pool each; add Ann defense=5; add Bob; add Cy; round Bob=3 Cy=3; attack Bob Ann; attack Cy Ann
? Ann hp=10 defense=0
== house rule: an attack that gets through Defense causes a Flinch, and no other
house-rule flinch hp-lost; add Ann defense=4; add Bob; add Cy; round Bob=2 Cy=3; attack Bob Ann; ? Ann flinched=no
attack Cy Ann; ? Ann hp=9 flinched=yes
== house rule: a tie fails, also with help
house-rule test-tie fails; add Ann; add Bob; round Ann=4 Bob=9; interact Ann move=Roof against=6; answer Bob
? Ann zone=none
== house rule: a helper loses the turn, without a Flinch
house-rule helper loses-turn; add Ann; add Bob hand=9H; round Ann=4 Bob=9; interact Ann against=6; answer Bob
? table steps=; ? Bob cards_left=0 flinched=no
== nobody Flinches who has no turn left to lose
add Ann; add Bob; add Cy; round Ann=2 Bob=3 Cy=9; pass Cy force; add Di; attack Ann Cy; attack Bob Di
? Cy flinched=no; ? Di flinched=no
== a test that passes asks for no help
add Ann; add Bob; round Ann=5 Bob=9; interact Ann move=Roof against=3; ? pending no; ? Ann zone=Roof
== someone who has Flinched has no card to help with
add Ann; add Bob; add Rot; round Rot=2 Ann=4 Bob=9; attack Rot Bob; interact Ann against=6; ? pending no
== only someone just hurt and still up is asked at 0 HP
add Ann hp=0 anchors=1; add Bob hp=0 status=up anchors=1; damage Ann 2; ? pending no; ? Bob status=up
== healing by nothing gets nobody up, and no healing brings the escaped back
add Ann hp=0; add Bob hp=2 max_hp=9 status=escaped; heal Ann 0; heal Bob 3; ? Ann status=incapacitated
? Bob hp=5 status=escaped
== a Germ reaches neither the dead nor the escaped, unless forced
add Ann germs=Mend:D:heal; add Bob hp=0 status=dead; round Ann=5D; ! germ Ann Mend Bob; germ Ann Mend Bob force
? Bob hp=5 status=up
== a Royal Germ may be tied to one suit
add Ann germs=Crown:KD:defend:13; round Ann=KS; ! germ Ann Crown; correct Ann K; germ Ann Crown; answer D
? Ann defense=13
== a Germ's whole name wins over a longer one
add Ann germs=Bark:C:defend,Barkskin:C:note; round Ann=5C; ! germ Ann Ba; germ Ann Bark; ? Ann defense=5
"""


@pytest.mark.parametrize("script", cases(RULES))
def test_rule(script):
    play(script)


def test_the_storytellers_card_is_drawn_at_random_unless_it_is_given():
    engines = (play("add Ann; round Ann=6; interact Ann move=Roof test", seed) for seed in range(12))
    assert {state_of(engine.fight)["combatants"][0]["zone"] for engine in engines} == {"Roof", None}


def test_the_log_gives_the_arithmetic_and_the_facts():
    engine = play("add Ann; add Rot hp=4 defense=3; round Ann=K")
    ann, rot = who(engine, "Ann"), who(engine, "Rot")
    log = go_on(engine, "attack Ann Rot")
    assert str(log[0]) == "Ann attacks Rot for 5 (K (8) − 3 Defense = 5; HP 4 → 0)"
    assert [fact for line in log for fact in line.facts] == [Fact("damage", rot, 5, ann), Fact("fall", rot)]
    assert go_on(engine, "heal Rot 9")[0].facts == (Fact("heal", rot, 4),)
    assert go_on(engine, "fall Rot 20")[0].facts == (Fact("damage", rot, 1, cause="fall"),)
