"""import-linter checks the layers of folders. This checks the modules within them."""

from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_in_a_circle():
    # Imports within functions and for type checking count too.
    graph = grimp.build_graph("tracker", "ui", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("tracker.scene.scene") < order.index("tracker.ruleset.definition")
