import io
import json
import shutil
import struct
import zlib

import pytest
from PIL import Image

from tests.pictures import picture_file
from tests.playing import play, refusal, who
from tracker import Engine, open_encounter, read_fight, view_for_players
from tracker.disk import images
from tracker.library import capture, enlisting
from tracker.library.entries import Library
from tracker.library.file import export_library, read_exported
from tracker.reports.html import to_html
from tracker.reports.report import gm_report, players_report
from tracker.saves.document import encode
from tracker.saves.encounter_file import export_without_history
from tracker.text.monograms import monograms


def stored(engine, name="Ann"):
    return Image.open(images.image_path(engine.fight.scene()[who(engine, name)].image_hash))


def seen(engine):
    return {each.name: each.image_hash for each in view_for_players(engine.fight).stage.portraits}


def test_an_image_is_scaled_down_turned_upright_and_stripped(tmp_path):
    photo = Image.new("RGB", (3000, 3000), "blue")
    photo.paste("red", (0, 0, 1500, 3000))
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "Dracula at home"})
    photo.save(tmp_path / "a.jpg", exif=exif, comment="Dracula")
    image = stored(play("qags", f'add Ann\npicture Ann "{tmp_path}/a.jpg"'))
    assert (image.size, dict(image.getexif())) == ((512, 512), {})
    assert image.getpixel((400, 20))[0] > 200 > image.getpixel((100, 490))[0]
    assert b"Dracula" not in images.stored_image(image.filename[-36:-4])


@pytest.mark.parametrize(
    ("name", "mode", "color", "pixel"),
    [
        ("a.png", "RGBA", (0, 200, 0, 128), (0, 200, 0, 128)),
        ("a.png", "I;16", 32768, (128, 128, 128)),
        ("a.gif", "P", "white", (255, 255, 255)),
        ("a.jpg", "CMYK", (0, 0, 0, 0), (255, 255, 255)),
        ("a.webp", "RGB", "black", (0, 0, 0)),
        ("a.bmp", "1", 1, (255, 255, 255)),
    ],
)
def test_every_usual_kind_keeps_its_color(tmp_path, name, mode, color, pixel):
    path = picture_file(tmp_path / name, color, (40, 1), mode).rename(tmp_path / "wrong ending.txt")
    assert stored(play("qags", f'add Ann\npicture Ann "{path}"')).getpixel((0, 0)) == pytest.approx(pixel, abs=2)


def test_a_mobs_image_is_stored_once_and_outside_the_file(tmp_path):
    path = picture_file(tmp_path / "a.png")
    engine = play("qags", f'add Thug count=3\nadd Ann\npicture Thug "{path}"\npicture Ann "{path}"')
    assert len(list(images.image_folder().iterdir())) == len(set(seen(engine).values())) == 1
    assert len(encode(engine.fight)) < 12_000
    assert seen(play(engine, "picture Ann none\n! picture Ann none"))["Ann"] is None


def claiming_size(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(b"")) + chunk(b"IEND", b"")


def cut_short():
    Image.effect_noise((200, 200), 60).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()[:3000]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (lambda: b"", "not a picture"),
        (lambda: b"<svg/>", "not a picture"),
        (cut_short, "damaged"),
        (lambda: claiming_size(7100, 7100), "50 megapixels"),
        (lambda: claiming_size(90_000, 90_000), "50 megapixels"),
        (lambda: bytes(30 * 2**20 + 1), "30 MB"),
    ],
)
def test_a_broken_or_huge_file_is_refused_by_name(tmp_path, content, reason):
    (tmp_path / "ann.png").write_bytes(content())
    message = refusal(play("qags", "add Ann"), f'picture Ann "{tmp_path}/ann.png"').message
    assert reason in message
    assert "ann.png" in message
    assert not images.image_folder().exists()


def test_players_get_only_an_aliass_image_and_none_of_the_hidden(tmp_path):
    red, blue = picture_file(tmp_path / "r.png"), picture_file(tmp_path / "b.png", "blue")
    engine = play("qags", "add Vampire alias=Guest\nadd Spy hidden")
    before = view_for_players(engine.fight), to_html(players_report(engine.fight))
    play(engine, f'picture Vampire,Spy "{red}"')
    assert (view_for_players(engine.fight), to_html(players_report(engine.fight))) == before
    assert to_html(gm_report(engine.fight, "")).count("<img") == 2
    play(engine, f'picture Vampire,Spy "{blue}" alias')
    vampire = engine.fight.encounter.combatants[0]
    assert seen(engine) == {"Guest": vampire.alias_image_hash} != {"Guest": vampire.image_hash}
    assert to_html(players_report(engine.fight)).count("<img") == 1
    assert seen(play(engine, "set Vampire alias=none")) == {"Vampire": vampire.image_hash}


@pytest.fixture
def pictured(tmp_path):
    red, blue = picture_file(tmp_path / "r.png"), picture_file(tmp_path / "b.png", "blue", (4000, 1000))
    return play("qags", f'add Ann team=Heroes\npicture Ann "{red}"\nbackdrop "{blue}"')


def test_an_export_brings_its_images_to_another_computer(pictured, tmp_path):
    export_without_history(pictured.fight, path := tmp_path / "out.fracas")
    shutil.rmtree(images.image_folder())
    assert "<img" not in to_html(gm_report(pictured.fight, ""))
    engine = open_encounter(path, tell=pytest.fail)
    assert stored(engine).size == (512, 512)
    assert Image.open(images.image_path(view_for_players(engine.fight).backdrop_hash)).size == (1920, 480)
    play(engine, "add Bob")
    assert "pictures" not in json.loads(path.read_bytes())


@pytest.mark.parametrize("damage", ["AAAA", "é", 7])
def test_a_damaged_image_in_an_export_loses_only_that_image(pictured, tmp_path, damage):
    export_without_history(pictured.fight, path := tmp_path / "out.fracas")
    shutil.rmtree(images.image_folder())
    plain = json.loads(path.read_bytes())
    plain["pictures"] |= {pictured.fight.encounter.backdrop_hash: damage}
    path.write_text(json.dumps(plain))
    fight = read_fight(path, tell=(told := []).append)
    assert "1 damaged picture" in told[0]
    assert (images.image_path(fight.encounter.backdrop_hash), stored(Engine(fight)).width) == (None, 512)


def test_an_image_follows_a_combatant_through_an_exported_library(pictured, tmp_path):
    scene = pictured.fight.scene()
    export_library(Library().changed([capture.party_entry(scene, scene.frame.teams[0])]), path := tmp_path / "library")
    shutil.rmtree(images.image_folder())
    (engine := play("qags")).do(enlisting.enlisting(read_exported(path).entries[0]))
    assert stored(engine).size == (512, 512)


def test_monograms_differ_however_alike_the_names():
    assert monograms(("Juniper Vale", "Marrow", "Mara", "Thug 3", "Troll 3")) == ("JV", "Ma", "Mr", "T3", "Tr3")
    names = ("Guest",) * 40 + ("A", "a", "🐺", "🐺", "Guest 2", "Guest 2", "ß", "!")
    assert len({mark.casefold() for mark in monograms(names)}) == len(names)


def test_a_hidden_combatant_takes_nobodys_monogram():
    assert view_for_players(play("qags", "add Mara hidden\nadd Marrow").fight).stage.portraits[0].monogram == "Ma"
