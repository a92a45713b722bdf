"""A scheme that extends another: it inherits everything, and may replace single routines."""

from fourqbench.document import Document
from fourqbench.errors import choose
from fourqbench.plan.manifest import Manifest


def extend(source: Document, own: Manifest, base: Manifest) -> Manifest:
    """The two merged, without the operations that would not call a replacement."""
    if own.name == base.name:
        raise source.error(("name",), f"results would pass for {base.name}'s. Choose another name.")
    replaces = []
    for index, name in enumerate(own.replaces):
        with source.at("replaces", index):
            replaces.append(choose("routine", name, base.replaceable))
    for key in ("options", "operations"):
        for name in getattr(own, key).keys() & getattr(base, key).keys():
            raise source.error((key, name), f"{base.name} already has {name!r}. Rename it.")
    routines = [base.replaceable[name] for name in replaces]
    unused = {operation for routine in routines for operation in routine.unused_by}
    operations = {
        name: spec
        if spec.options is None
        else spec.model_copy(update={"options": [*spec.options, *own.options]})
        for name, spec in base.operations.items()
        if name not in unused
    }
    return own.model_copy(
        update={
            "defines": {**base.defines, **own.defines, **{r.macro: "1" for r in routines}},
            "cflags": {
                board: [*base.cflags.get(board, ()), *own.cflags.get(board, ())]
                for board in base.cflags | own.cflags
            },
            "archives": {**base.archives, **own.archives},
            "boards": own.boards or base.boards,
            "unaligned": own.unaligned or base.unaligned,
            "hides_addresses": own.hides_addresses or base.hides_addresses,
            "options": {**base.options, **own.options},
            "operations": {**operations, **own.operations},
            "replaceable": base.replaceable,
            "replaces": replaces,
        }
    )
