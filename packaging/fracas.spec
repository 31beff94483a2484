# PyInstaller's recipe. Run `python3 packaging/bootstrap.py bundle`, which also adds the licences and the desktop files.
import gc
import re
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules

from tracker import __version__

# The analysis keeps all that it makes, and looking for garbage in it takes a fifth of its time.
gc.disable()

HERE = Path(SPECPATH)
ROOT = HERE.parent
ICON = Path(workpath).parent / ("fracas.ico" if sys.platform == "win32" else "fracas.png")

# The phones' server speaks plain HTTP, and aiohttp does without `ssl`. trial.py shows whether anything is missed.
UNUSED_MODULES = [
    *(f"PySide6.Qt{part}" for part in "Network Qml Quick QuickWidgets Sql Xml DBus UiTools Designer Help".split()),
    *"tkinter unittest doctest pdb pydoc_data sqlite3 ssl _ssl _hashlib readline curses setuptools".split(),
    *"PIL.ImageTk PIL.ImageQt pytest hypothesis mypy icepool pygments rich numpy.f2py numpy.testing numpy.random".split(),
    *"pkg_resources pyqtgraph.opengl pyqtgraph.examples pyqtgraph.jupyter pyqtgraph.flowchart pyqtgraph.console".split(),
]
UNUSED_FILES = re.compile(
    r"translations/|opengl32sw|Qt6?(Network|Qml|Quick|Pdf|VirtualKeyboard|EglF[sS])"
    r"|plugins/(tls|networkinformation|generic|egldeviceintegrations|xcbglintegrations|wayland-graphics\w*-?\w*)/"
    r"|platforms/(lib)?q(eglfs|linuxfb|minimal|vkkhrdisplay|vnc|direct2d)"
    r"|imageformats/(?!(lib)?q(svg|ico|jpeg))|platformthemes/libqgtk|pyqtgraph/icons/peegee"
    # Windows 10 has its own C library, and ignores a bundled one.
    r"|^(ucrtbase|api-ms-win-.*)\.dll"
)


def wanted(entries):
    return [entry for entry in entries if not UNUSED_FILES.search(entry[0].replace("\\", "/"))]


def still_linked(binaries):
    """Drop the system libraries that only the trimmed parts of Qt had brought along."""
    if sys.platform != "linux":
        return binaries
    from PyInstaller.depend.bindepend import get_imports

    loose = {name for name, _, kind in binaries if "/" not in name and kind == "BINARY" and "libpython" not in name}
    roots = (source for name, source, kind in binaries if name not in loose and kind != "SYMLINK")
    needed = {Path(library).name for source in roots for library, _ in get_imports(source)}
    return [entry for entry in binaries if entry[0] not in loose - needed]


def windows_properties():
    """Windows calls the program by its description: in "Open with", the Task Manager and the firewall's question."""
    from PyInstaller.utils.win32 import versioninfo as info

    texts = {"FileDescription": "Fracas", "ProductName": "Fracas", "ProductVersion": __version__}
    english = info.StringTable("040904B0", [info.StringStruct(*each) for each in texts.items()])
    language = info.VarStruct("Translation", [0x0409, 0x04B0])
    return info.VSVersionInfo(info.FixedFileInfo(), [info.StringFileInfo([english]), info.VarFileInfo([language])])


analysis = Analysis(
    [str(HERE / "launch.py")],
    pathex=[str(ROOT)],
    # Rule sets, panels and subcommands are imported by name.
    hiddenimports=[*collect_submodules("tracker"), *collect_submodules("ui")],
    datas=[
        *((str(folder), f"resources/{folder.name}") for folder in (ROOT / "resources").glob("[a-z]*/")),
        (str(ROOT / "docs" / "rules"), "resources/rules"),
    ],
    excludes=UNUSED_MODULES,
)
modules = PYZ(analysis.pure)
common = {"exclude_binaries": True, "icon": str(ICON) if sys.platform != "linux" else None}
if sys.platform == "win32":
    common["version"] = windows_properties()
programs = [EXE(modules, analysis.scripts, name="fracas", console=sys.platform == "linux", **common)]
if sys.platform == "win32":
    # On Windows a program either has a console or has not, so the command line gets one of its own.
    programs.append(EXE(modules, analysis.scripts, name="fracas-cli", console=True, **common))
folder = COLLECT(*programs, still_linked(wanted(analysis.binaries)), wanted(analysis.datas), name="fracas")

if sys.platform == "darwin":
    KIND = "org.fracas.encounter"
    BUNDLE(
        folder,
        name="Fracas.app",
        icon=str(ICON),
        bundle_identifier="org.fracas.Fracas",
        version=__version__,
        info_plist={
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {"CFBundleTypeName": "Fracas encounter", "CFBundleTypeRole": "Editor", "LSItemContentTypes": [KIND]}
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": KIND,
                    "UTTypeConformsTo": ["public.json"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["fracas"]},
                }
            ],
        },
    )
