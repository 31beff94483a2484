import pytest
from PySide6.QtWidgets import QFileDialog, QLineEdit

from ui.context.file_dialogs import ask_where_to_save

KINDS = {".pdf": "PDF", ".fracas-library": "Library"}


def ask(monkeypatch, folder, *typed):
    """Each time that the dialog opens, the next name is typed. None keeps what is in the box."""
    names = list(typed)

    def answer(dialog):
        if not names:
            return False
        if name := names.pop(0):
            dialog.findChild(QLineEdit).setText(name)
        return True

    monkeypatch.setattr(QFileDialog, "exec", answer)
    return ask_where_to_save(None, "Export", folder, "Dock", KINDS)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Aux. Control", "Aux. Control.pdf"),
        ("Night 1.5", "Night 1.5.pdf"),
        ("Dr.Evil", "Dr.Evil.pdf"),
        ("Dock", "Dock.pdf"),
        ("Dock.PDF", "Dock.PDF"),
        ("Dock.docx", "Dock.docx"),
        ("Dock.fracas-library", "Dock.fracas-library"),
    ],
)
def test_a_dot_in_a_name_is_no_ending(qapp, monkeypatch, tmp_path, typed, name):
    assert ask(monkeypatch, tmp_path, typed) == tmp_path / name


def test_the_dialog_opens_again_before_the_added_ending_replaces_a_file(qapp, monkeypatch, tmp_path):
    (tmp_path / "Dr. Evil.pdf").touch()
    assert ask(monkeypatch, tmp_path, "Dr. Evil") is None
    assert ask(monkeypatch, tmp_path, "Dr. Evil", None) == tmp_path / "Dr. Evil.pdf"
