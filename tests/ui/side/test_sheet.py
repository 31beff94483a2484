import pytest
from PySide6.QtCore import QPoint, Qt
from shiboken6 import isValid

from tracker.commands.grid_edits import EditRows, RowEdit
from tracker.ruleset.registry import rule_sets
from ui.forms.field_editors import TextEditor

FIVE = "add Ann body=12 important notes=Limps\nadd Rat count=4 body=8\nset Ann,Rat nerve=9\ncondition Ann Prone"


def sheet_of(gm, name, script=FIVE, rules="qags"):
    gm.start(rules, script).click_row(name)
    sheet = gm.workspace.side.show_tab("Sheet")
    gm.settle()
    return sheet


def retype(gm, sheet, field, text, key="Tab"):
    sheet.grid.reveal(sheet.editors[field])
    gm.settle()
    gm.click(sheet.editors[field].entry)
    gm.type(text)
    gm.key(key)


def in_sight(widget):
    return widget.isVisible() and widget.visibleRegion().boundingRect() == widget.rect()


def test_refused_text_outlasts_other_edits_and_other_selections(gm):
    sheet = sheet_of(gm, "Ann")
    words = sheet.editors["words"].entry
    retype(gm, sheet, "words", "???")
    retype(gm, sheet, "skills", "Fencing +2")
    assert (words.text(), words.property("invalid")) == ("???", True)
    gm.click_row("Rat 1")
    assert (words.text(), words.property("invalid")) == ("", False)
    assert "Words of Ann" in sheet.grid.error.text()
    gm.click_row("Ann")
    assert (words.text(), sheet.editors["skills"].entry.text()) == ("???", "Fencing +2")
    words.setFocus()
    gm.key("Esc")
    assert (words.text(), sheet.grid.error.isVisible()) == ("", False)


@pytest.mark.parametrize("rules", rule_sets(), ids=lambda rules: rules.id)
def test_every_box_of_every_sheet_marks_a_refusal_and_keeps_its_reason_in_sight(gm, rules):
    sheet, before = sheet_of(gm, "Ann", "add Ann", rules.id), gm.session.fight
    boxes = [each for each in sheet.editors.values() if isinstance(each, TextEditor) and each.field.kind != "text"]
    for editor in boxes:
        sheet.grid.reveal(editor)
        editor.setFocus()
        editor.show_typed("?" * 201 + ":")
        gm.key("Enter")
        assert editor.entry.property("invalid"), editor.field.name
        assert all(map(in_sight, (editor.entry, sheet.grid.error, sheet.heading))), editor.field.name
        gm.key("Esc")
    assert boxes
    assert gm.session.fight is before


def test_a_click_on_a_number_selects_it(gm):
    sheet = sheet_of(gm, "Ann")
    for typed in ("13", "14"):
        retype(gm, sheet, "body", typed, "Enter")
        gm.check(f"Ann body={typed}")
    retype(gm, sheet, "hp", "6/20")
    gm.check("Ann hp=6 max_hp=20")


def test_several_show_mixed_values_as_mixed_and_an_edit_goes_to_all(gm):
    sheet = sheet_of(gm, "Ann")
    gm.click_row("Rat", modifier=Qt.KeyboardModifier.ControlModifier)
    body, important = sheet.editors["body"].entry, sheet.editors["important"].box
    assert (body.text(), body.placeholderText(), sheet.editors["nerve"].entry.text()) == ("", "Mixed", "9")
    assert sheet.editors["notes"].box.placeholderText() == "Mixed"
    assert important.checkState() == Qt.CheckState.PartiallyChecked
    assert sheet.heading.text().startswith("5 selected")
    assert gm.button("End Prone").text() == "Prone: 1 of 5"
    retype(gm, sheet, "body", "10")
    gm.click(important)
    assert {(each.sheet.body, each.sheet.important) for each in gm.session.scene} == {(10, True)}
    assert gm.session.scene[1].notes == "Limps"


def test_play_comes_first_and_the_rest_is_folded(gm):
    sheet = sheet_of(gm, "Ann")
    assert all(in_sight(sheet.editors[name]) for name in ("hp", "armor", "ofn", "yum_yums", "notes"))
    assert not sheet.editors["alias"].isVisible()
    gm.click(sheet.grid.more)
    assert sheet.editors["alias"].isVisible()


def test_the_likely_word_is_offered_and_an_unknown_weapon_is_asked_about(gm):
    sheet = sheet_of(gm, "Ann")
    retype(gm, sheet, "words", "Pirate 14")
    gm.click(gm.button("Use Pirate for Melee"))
    assert not sheet.offer.isVisible()
    retype(gm, sheet, "melee_weapon", "katana")
    gm.type("+4")
    gm.key("Enter")
    gm.check("Ann melee=Pirate melee_weapon=katana:4")
    assert (sheet.editors["melee_weapon"].entry.text(), sheet.grid.error.isVisible()) == ("Katana +4", False)


def test_half_typed_text_goes_to_whom_it_was_typed_for(gm):
    sheet = sheet_of(gm, "Ann")
    gm.click(sheet.editors["armor"].entry)
    gm.type("3")
    gm.session.select((2,))
    assert [each.sheet.armor for each in gm.session.scene] == [3, 0, 0, 0, 0]


def test_a_whole_germ_can_be_typed(gm):
    sheet_of(gm, "Ann", "add Ann", "sporebound").editors["germs"].setFocus()
    gm.type("Spines (Hearts, attack)")
    gm.key("Enter")
    gm.check("Ann germs=Spines:H:attack")


def test_the_settings_page_keeps_a_refused_title_until_esc(gm):
    gm.start("qags", "add Ann").key("Ctrl+,")
    title = gm.workspace.side.page.title
    title.show_typed("x" * 201)
    gm.key("Enter")
    gm.session.do("damage Ann 1")
    assert (len(title.entry.text()), title.entry.property("invalid")) == (201, True)
    gm.key("Esc")
    assert (title.entry.text(), title.entry.property("invalid")) == ("", False)


def test_a_sheet_that_is_still_being_built_shows_whoever_is_selected_by_then(gm):
    gm.start("qags", "add Ann hp=7\nadd Bob hp=9").click_row("Ann")
    sheet = gm.workspace.side.show_tab("Sheet")
    gm.session.do("remove Ann")
    gm.session.select(gm.session.scene.ids())
    gm.settle()
    assert (sheet.heading.text(), sheet.editors["hp"].value()) == ("Bob", 9)


def test_another_encounter_may_open_while_the_sheet_is_being_built(gm):
    sheet = gm.start("qags", "add Ann").workspace.side.show_tab("Sheet")
    gm.start("d20")
    assert not isValid(sheet)


def test_escape_keeps_a_note_and_gives_the_keys_back(gm):
    box = sheet_of(gm, "Rat 1").editors["notes"].box
    box.setFocus()
    gm.type("Flees at once")
    gm.key("Esc")
    assert gm.session.scene[gm.session.selection[0]].notes == "Flees at once" and not box.hasFocus()


def test_a_refusal_for_an_open_question_goes_with_the_question(gm):
    conditions = sheet_of(gm, "Ann", "team Us players\nadd Ann team=Us\nadd Rat").conditions
    gm.session.do("melee Ann Rat")
    conditions.text.setText("Dazed")
    conditions.text.returnPressed.emit()
    assert not conditions.error.isHidden()
    gm.session.do("answer 20")
    assert conditions.error.isHidden() and conditions.text.text() == "Dazed"


def test_an_alias_typed_for_a_mob_is_numbered(gm):
    retype(gm, sheet_of(gm, "Rat"), "alias", "Beggar")
    assert [each.alias for each in gm.session.scene] == [None, "Beggar 1", "Beggar 2", "Beggar 3", "Beggar 4"]
    gm.key("Ctrl+Z")
    assert not any(each.alias for each in gm.session.scene)


def test_in_a_fight_enter_hands_the_keyboard_back_so_that_a_die_overwrites_no_field(gm):
    sheet = sheet_of(gm, "Ann", "team A players\nadd Ann team=A\nadd Rat body=1 hp=9\npair Ann Rat")
    retype(gm, sheet, "hp", "10", "Return")
    gm.type("3")
    gm.key("Return")
    gm.check("Ann hp=10")
    assert gm.session.fight.history.to_undo.title == "Ann fights Rat"


def test_a_note_is_saved_when_the_typing_pauses_and_can_be_typed_on(gm):
    notes = sheet_of(gm, "Ann", "add Ann\nadd Bob").editors["notes"]
    notes.box.setFocus()
    for words, saved in (("Owes the ", "Owes the"), ("mayor", "Owes the mayor")):
        gm.type(words)
        assert notes.pause.isActive()
        notes.pause.timeout.emit()
        assert [each.notes for each in gm.session.scene] == [saved, None]
    assert notes.box.hasFocus()


def test_a_note_with_pauses_is_one_step_and_leaves_the_step_before_it(gm):
    notes = sheet_of(gm, "Ann", "add Ann\nadd Bob").editors["notes"]
    notes.box.setFocus()
    for words in ("Owes ", "the ", "mayor"):
        gm.type(words)
        notes.pause.timeout.emit()
    assert [step.title for step in gm.session.fight.history.past] == ["Add Ann", "Add Bob", "Notes on Ann"]
    assert gm.session.scene[1].notes == "Owes the mayor"


def test_a_note_for_several_is_added_to_their_own(gm):
    notes = sheet_of(gm, "Ann").editors["notes"]
    gm.click_row("Rat 1", modifier=Qt.KeyboardModifier.ControlModifier)
    notes.box.setFocus()
    gm.type("We")
    notes.pause.timeout.emit()
    gm.type("t")
    gm.key("Tab")
    assert [each.notes for each in gm.session.scene][:3] == ["Limps\nWet", "Wet", None]


def test_a_click_in_the_padding_of_the_notes_gives_them_the_keyboard(gm):
    box = sheet_of(gm, "Ann").editors["notes"].box
    assert box.childAt(QPoint(3, 30)) is None
    gm.click(box, QPoint(3, 30))
    assert box.hasFocus()


@pytest.mark.parametrize("rules", ["qags", "sporebound", "d20"])
def test_a_plus_does_not_set_the_health_to_its_number(gm, rules):
    sheet = sheet_of(gm, "Ann", "add Ann max_hp=14 hp=8", rules)
    retype(gm, sheet, "hp", "+2")
    gm.check("Ann hp=8")
    assert sheet.editors["hp"].entry.property("invalid")


@pytest.mark.parametrize(
    ("typed", "told"), [("20", ["That has raised the Max HP of Ann too."]), ("10", []), ("20/20", [])]
)
def test_health_that_raises_the_maximum_is_pointed_out(gm, typed, told):
    retype(gm, sheet_of(gm, "Ann", "add Ann max_hp=14 hp=8"), "hp", typed)
    assert gm.window.context.notices.messages() == told


def test_a_click_on_a_label_takes_the_keyboard_to_its_box(gm):
    gm.start("qags", "add Mara").click_row("Mara")
    sheet = gm.workspace.side.show_tab("Sheet")
    gm.settle()
    gm.key("F4")
    gm.click(sheet.grid.labels["notes"])
    gm.type("the traitor")
    gm.key("Tab")
    gm.check('Mara notes="the traitor"')


@pytest.mark.parametrize(("field", "actor"), [("notes", "Marek"), ("armor", "Doc")])
def test_a_click_for_the_notes_leaves_the_turn_where_it_was(gm, field, actor):
    cast = "team Us players\nadd Marek team=Us\nadd Doc team=Us\nadd Rat team=Foes\nadd Imp team=Foes"
    sheet = gm.start("qags", f"{cast}\npair Marek Rat\npair Doc Imp").workspace.side.show_tab("Sheet")
    gm.click_row("Doc")
    gm.click(sheet.grid.labels[field])
    assert sheet.heading.text() == "Doc" and gm.session.scene.name(gm.panel.involved()[0]) == actor


def test_more_fields_brings_the_first_of_them_into_sight(gm):
    sheet = sheet_of(gm, "Ann")
    sheet.grid.area.ensureWidgetVisible(sheet.grid.more, 0, 0)
    gm.click(gm.button("More fields"))
    assert in_sight(sheet.grid.more)
    assert in_sight(sheet.editors["alias"])


@pytest.mark.parametrize(
    ("between", "typed", "spent"),
    [("", "2H 5S 9D", "2H 5S"), ("set Bo hp=3", "5S KD", "5S"), ("set Ann vulnerable", "2H 5S 9D", "")],
)
def test_a_hand_that_is_cleared_and_typed_anew_keeps_its_spent_cards(gm, between, typed, spent):
    sheet = sheet_of(gm, "Ann", "add Ann hand=2H,5S,9C spent=2H,5S\nadd Bo", "sporebound")
    gm.click(sheet.editors["hand"].entry)
    gm.key("Ctrl+A", "Delete", "Tab")
    assert gm.session.scene.sheet(1).hand is None
    if between:
        gm.line(between)
        gm.click_row("Ann")
    retype(gm, sheet, "hand", typed)
    assert [" ".join(each) for each in (gm.session.scene.sheet(1).hand, gm.session.scene.sheet(1).spent)] == [
        typed,
        spent,
    ]


def test_a_hand_that_is_cleared_and_typed_anew_in_the_grid_keeps_them_too(gm):
    gm.start("sporebound", "add Ann hand=2H,5S,9C spent=2H,5S")
    for hand in (None, ["2H", "9D"]):
        assert gm.session.do(EditRows((RowEdit({"hand": hand}, (1,)),), "Hand"))
    assert gm.session.scene.sheet(1).spent == ("2H",)


@pytest.mark.parametrize(
    ("typed", "spent"),
    [("3H 8S 9C", ("3H",)), ("3D 8H 9C", ("3D",)), ("3H 8H 9C", ("3H",)), ("KS 8H 9C", ()), ("4D 7S 2C", ())],
)
def test_a_spent_card_that_is_corrected_stays_spent(gm, typed, spent):
    sheet = sheet_of(gm, "Ann", "add Ann hand=3D,8S,9C spent=3D", "sporebound")
    retype(gm, sheet, "hand", typed)
    assert (" ".join(gm.session.scene.sheet(1).hand), gm.session.scene.sheet(1).spent) == (typed, spent)


def test_a_click_on_a_card_takes_it_out_while_setting_up_and_spends_it_in_a_fight(gm):
    sheet = sheet_of(gm, "Ann", "add Ann hand=2D,3D,8S\nadd Bo", "sporebound")

    def after_a_click():
        gm.click(sheet.editors["hand"].hand.widgets[0])
        return gm.session.scene.sheet(1).hand, gm.session.scene.sheet(1).spent

    assert after_a_click() == (("3D", "8S"), ())
    for line in ("card Ann 8S", "card Bo 9", "reveal"):
        gm.line(line)
    gm.session.select((1,))
    assert after_a_click() == (("3D", "8S"), ("3D",))
    assert after_a_click() == (("3D", "8S"), ())


@pytest.mark.parametrize("where", ["roster", "sheet"])
def test_armor_that_is_typed_during_a_roll_against_death_is_saved_after_it_and_offered(gm, where):
    sheet = sheet_of(gm, "Ann", "team Crew players\nadd Ann team=Crew hp=8 important\nadd Ogre body=15")
    gm.line("melee Ogre Ann rolls=9,20")
    assert gm.session.fight.pending
    gm.session.select((1,))
    if where == "sheet":
        retype(gm, sheet, "armor", "3")
    else:
        gm.double_click_row("Ann", 1 + [each.field for each in gm.session.rules.columns].index("armor"))
        gm.type("3")
        gm.key("Enter")
    gm.click(gm.button("Roll for me"))
    gm.check("Ann armor=3")
    assert not (sheet.grid.error.isVisible() or gm.roster.roster.refused)
    gm.click(gm.button("Make it 6"))
    gm.check("Ann hp=2")


@pytest.mark.parametrize(
    ("lines", "hands", "spent"),
    [
        ("set Ann spent=3C,7D", ["9C 10S", "3C 7D 9C 10S"], ("3C", "7D")),
        ("card Ann 6 force\ncard Bo 9\nreveal\ndefend Ann", ["3C 7D 6C 10S"], ("6",)),
        ("card Ann 7D\ncard Bo 9\nreveal\ndefend Ann\namend cards=6C", ["3C 7D 6C 10S"], ("6C",)),
        ("set Ann spent=3C,7D", ["2S 8D 4H 10S"], ()),
        ("card Ann 6 force\ncard Bo 9\nreveal\nrefresh Ann", ["3C 7D 6C 10S"], ()),
    ],
)
def test_a_used_card_that_comes_into_the_hand_is_spent_unless_a_refresh_has_followed(gm, lines, hands, spent):
    sheet = sheet_of(gm, "Ann", f"add Ann hand=3C,7D,8C,10S\nadd Bo\n{lines}", "sporebound")
    for hand in hands:
        retype(gm, sheet, "hand", hand)
    assert (" ".join(gm.session.scene.sheet(1).hand), gm.session.scene.sheet(1).spent) == (hands[-1], spent)


def test_a_revealed_card_that_is_corrected_in_the_hand_is_offered_on_the_table(gm):
    sheet = sheet_of(gm, "Ann", "add Ann hand=8H,JC\nadd Bo hp=20\ncard Ann 8H\ncard Bo K\nreveal", "sporebound")
    retype(gm, sheet, "hand", "9H JC")
    gm.click(gm.button("Make it 9♥"))
    gm.line("attack Ann Bo")
    gm.check("Bo hp=11")
    assert gm.session.scene.sheet(1).spent == ("9H",)


def test_what_waited_for_an_answer_is_saved_although_someone_else_is_shown(gm):
    sheet = sheet_of(gm, "Ogre", "team Crew players\nadd Ann team=Crew hp=8 important\nadd Ogre body=15")
    gm.line("melee Ogre Ann rolls=9,20")
    gm.session.select((2,))
    retype(gm, sheet, "yum_yums", "3")
    gm.click(sheet.editors["notes"].box.viewport())
    gm.type("Owes, a lot")
    gm.session.select((1,))
    assert gm.session.what_is_half_typed() == "Notes of Ogre and Yum Yums of Ogre are not saved on the sheet."
    gm.click(gm.button("Roll for me"))
    assert (gm.session.scene[2].notes, gm.session.scene.sheet(2).yum_yums) == ("Owes, a lot", 3)


@pytest.mark.parametrize(("typed", "cover"), [('"cover 2"', 2), ("Cover", None)])
def test_a_condition_with_the_name_of_a_number_points_to_the_sheet(gm, typed, cover):
    gm.start("qags", FIVE).line(f'condition "Rat 1" {typed}')
    assert any("number under Cover" in each for each in gm.window.context.notices.messages())
    if cover:
        gm.click(gm.button("Set Cover instead"))
        assert (gm.session.scene.sheet(2).cover, gm.session.scene[2].conditions) == (2, ())


PLAYED = "add Ann hand=8H,JC\nadd Bo hp=20\ncard Ann 8H\ncard Bo K\nreveal\nattack Ann Bo"


@pytest.mark.parametrize("since", ["", "end-round"])
def test_a_played_card_that_is_corrected_in_the_hand_is_offered_in_its_result(gm, since):
    retype(gm, sheet_of(gm, "Ann", f"{PLAYED}\n{since}", "sporebound"), "hand", "9H JC")
    gm.click(gm.button("Make it 9♥"))
    gm.check("Bo hp=11")
    ann = gm.session.scene.sheet(1)
    assert (ann.hand, ann.spent, gm.window.context.notices.messages()) == (("9H", "JC"), ("9H",), [])


@pytest.mark.parametrize("rival", ["K", "9"])
def test_a_card_that_is_amended_in_its_result_is_offered_in_the_hand(gm, rival):
    gm.start("sporebound", PLAYED.replace("Bo K", f"Bo {rival}")).line("amend cards=9H")
    gm.key("Escape", "Ctrl+B")
    ann = gm.session.scene.sheet(1)
    assert (ann.hand, ann.spent, gm.window.context.notices.messages()) == (("9H", "JC"), ("9H",), [])


@pytest.mark.parametrize("line", ["amend cards=9C", "amend damage=3", "set Ann hand=8H,QC", "set Ann hand=2C,3C,4C"])
def test_no_other_correction_of_a_card_brings_an_offer(gm, line):
    gm.start("sporebound", PLAYED.replace("JC", "9C")).line(line)
    assert gm.window.context.notices.messages() == []


@pytest.mark.parametrize("is_hand_first", [True, False])
def test_a_discard_that_a_corrected_card_needs_is_spent(gm, is_hand_first):
    cast = 'add Ann hp=1 max_hp=20 hand=6D,4H,JC germs="Mend (Diamonds, heal)"\nadd Bo\ncard Ann 6D\ncard Bo K\nreveal'
    sheet = sheet_of(gm, "Ann", f"{cast}\ngerm Ann Mend", "sporebound")
    if is_hand_first:
        retype(gm, sheet, "hand", "6H 4H JC")
    gm.line("amend cards=6H force")
    gm.line("answer 4H")
    gm.click(gm.button("Spend it" if is_hand_first else "Change it there too"))
    assert (gm.session.scene.sheet(1).left, gm.window.context.notices.messages()) == (("JC",), [])
