import sys

import pytest

from ui.system.bundled import restore_environment


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has this variable")
@pytest.mark.parametrize("users", [None, "/opt/mine"])
def test_a_viewer_gets_the_users_library_path_and_none_of_the_bundles(users):
    environ = {"LD_LIBRARY_PATH": "/bundle", "QT_PLUGIN_PATH": "/bundle/qt", "QML2_IMPORT_PATH": "/bundle/qml"}
    if users:
        environ |= {"LD_LIBRARY_PATH": f"/bundle:{users}", "LD_LIBRARY_PATH_ORIG": users}
    restore_environment(environ)
    assert environ.get("LD_LIBRARY_PATH") == users
    assert "/bundle" not in str(environ)
