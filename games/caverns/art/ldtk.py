"""Writes the rooms as an LDtk project, with the tileset that they are cut into."""

import json
import re
import uuid
from itertools import count

from pixels import Picture
from relief import save_normals
from rock import paint_rock, paint_trim
from rooms import ROOMS, SIGNS
from tiled import CELL

COLUMNS = 24
VALUES = {"#": "rock", "/": "rise", "\\": "descent", "=": "one_way"}
ENTITIES = {"@": "Start", "B": "Brazier", "*": "Gem", "H": "Heart", "c": "Crystal", "m": "Mushroom", "b": "Beetle", "v": "Bat",
            "l": "Lift", "x": "LooseStone", "~": "Bridge", "^": "Spikes", **dict.fromkeys(SIGNS, "Sign")}
STRETCHED = "~^"
PATROL = {"to": "Point", "seconds": "Float"}
FIELDS = {"Bat": PATROL, "Lift": PATROL, "Sign": {"words": "String"}}
LAYERS = {"Things": "Entities", "Rock": "Tiles", "Trim": "Tiles", "Ground": "IntGrid"}  # from the top down
COLORS = ("#84585A", "#B07F68", "#D6A97F", "#F28E3C")

uids, next_uid = {}, count(1)


def uid(*name):
    return uids.get(name) or uids.setdefault(name, next(next_uid))


def iid(*name):
    return str(uuid.uuid5(uuid.NAMESPACE_OID, repr(name)))


def nulls(names):
    return dict.fromkeys(names.split())


def falses(names):
    return dict.fromkeys(names.split(), False)


def zeros(names):
    return dict.fromkeys(names.split(), 0)


def lists(names):
    return dict.fromkeys(names.split(), ())


def field_definition(entity, name, kind):
    return {"identifier": name, "__type": kind, "uid": uid(entity, name), "type": "F_" + kind, "editorDisplayScale": 1,
            "editorDisplayMode": "PointPath" if kind == "Point" else "ValueOnly", "editorDisplayPos": "Above",
            "editorLinkStyle": "StraightArrow", "editorShowInWorld": True, "editorCutLongValues": True, "allowedRefs": "Any",
            **falses("isArray canBeNull editorAlwaysShow useForSmartColor exportToToc searchable symmetricalRef "
                     "autoChainRef allowOutOfLevelRef"), **lists("allowedRefTags")}


def entity_definition(letter, name):
    return {"identifier": name, "uid": uid(name), "width": CELL, "height": CELL, "resizableX": letter in STRETCHED,
            "tileOpacity": 1, "fillOpacity": 0.3, "lineOpacity": 1, "color": "#FFD659", "renderMode": "Rectangle",
            "showName": True, "tileRenderMode": "FitInside", "limitScope": "PerLevel", "limitBehavior": "MoveLastOne",
            **falses("exportToToc allowOutOfBounds resizableY keepAspectRatio hollow"), **zeros("maxCount pivotX pivotY"),
            **lists("tags nineSliceBorders"),
            "fieldDefs": [field_definition(name, *field) for field in FIELDS.get(name, {}).items()]}


def layer_definition(name, kind):
    values = [{"value": number, "identifier": value, "color": color, "groupUid": 0}
              for number, (value, color) in enumerate(zip(VALUES.values(), COLORS), 1)]
    return {"__type": kind, "identifier": name, "type": kind, "uid": uid(name), "gridSize": CELL, "displayOpacity": 1,
            "inactiveOpacity": 1, "canSelectWhenInactive": True, "renderInWorldView": True,
            "intGridValues": values if kind == "IntGrid" else [], "tilesetDefUid": uid("tiles") if kind == "Tiles" else None,
            **zeros("guideGridWid guideGridHei pxOffsetX pxOffsetY parallaxFactorX parallaxFactorY tilePivotX tilePivotY"),
            **falses("hideInList hideFieldsWhenInactive parallaxScaling useAsyncRender"),
            **lists("requiredTags excludedTags uiFilterTags intGridValuesGroups autoRuleGroups")}


def field(entity, name, value):
    kind = FIELDS[entity][name]
    typed = {"id": "V_Float" if kind == "Float" else "V_String", "params": ["{cx},{cy}".format(**value) if kind == "Point" else value]}
    return {"__identifier": name, "__type": kind, "__value": value, "__tile": None, "defUid": uid(entity, name),
            "realEditorValues": [typed]}


def entities(room):
    patrols = iter(room.patrols)
    for y, row in enumerate(room.rows):
        for found in re.finditer(r"~+|\^+|.", row):
            x, letter = found.start(), found[0][0]
            if letter not in ENTITIES:
                continue
            name, values = ENTITIES[letter], {"words": SIGNS[letter]} if letter in SIGNS else {}
            if FIELDS.get(name) is PATROL:
                across, down, seconds = next(patrols)
                values = {"to": {"cx": x + across, "cy": y + down}, "seconds": seconds}
            yield {"__identifier": name, "__grid": [x, y], "__pivot": [0, 0], "__tags": [], "__tile": None,
                   "__smartColor": "#FFD659", "iid": iid(room.name, x, y), "width": len(found[0]) * CELL, "height": CELL,
                   "defUid": uid(name), "px": [x * CELL, y * CELL],
                   "fieldInstances": [field(name, *value) for value in values.items()]}


def corner_of(tile):
    return [tile % COLUMNS * CELL, tile // COLUMNS * CELL]


def placed_tiles(room, pictures, tiles):
    """Cuts up a picture and its normals, and adds the new pieces to `tiles`."""
    for index, (x, y) in enumerate(room.cells()):
        piece, normals = (picture.cut(x * CELL, y * CELL, CELL, CELL) for picture in pictures)
        if not piece.is_empty():
            tile, *_ = tiles.setdefault(piece.text(), (len(tiles), piece, normals))
            yield {"px": [x * CELL, y * CELL], "src": corner_of(tile), "f": 0, "t": tile, "d": [index], "a": 1}


def layer(room, name, kind, tiles):
    tiled = kind == "Tiles"
    pictures = {"Rock": paint_rock, "Trim": paint_trim}[name](room) if tiled else None
    numbers = {letter: number for number, letter in enumerate(VALUES, 1)}
    return {"__identifier": name, "__type": kind, "__cWid": room.width, "__cHei": room.height, "__gridSize": CELL, "__opacity": 1,
            "__tilesetDefUid": uid("tiles") if tiled else None, "__tilesetRelPath": "tiles.png" if tiled else None,
            "iid": iid(room.name, name), "levelId": uid(room.name), "layerDefUid": uid(name), "visible": kind != "IntGrid",
            **zeros("__pxTotalOffsetX __pxTotalOffsetY pxOffsetX pxOffsetY seed"), **lists("optionalRules autoLayerTiles"),
            "intGridCsv": [numbers.get(room[cell], 0) for cell in room.cells() if kind == "IntGrid"],
            "gridTiles": list(placed_tiles(room, pictures, tiles)) if tiled else [],
            "entityInstances": list(entities(room)) if kind == "Entities" else []}


def level(room, tiles):
    return {"identifier": room.name, "iid": iid(room.name), "uid": uid(room.name), "worldX": room.corner[0] * CELL,
            "worldY": room.corner[1] * CELL, "pxWid": room.width * CELL, "pxHei": room.height * CELL, "__bgColor": "#223a6c",
            "__smartColor": "#9095B0", "useAutoIdentifier": False, **zeros("worldDepth bgPivotX bgPivotY"),
            **nulls("bgColor bgRelPath bgPos __bgPos externalRelPath"), **lists("fieldInstances __neighbours"),
            "layerInstances": [layer(room, name, kind, tiles) for name, kind in LAYERS.items()]}


def make(assets):
    tiles = {}
    levels = [level(room, tiles) for room in ROOMS]
    rows = -(-len(tiles) // COLUMNS)
    sheet, relief = (Picture(COLUMNS * CELL, rows * CELL) for _ in range(2))
    for tile, piece, normals in tiles.values():
        sheet.stamp(piece, *corner_of(tile))
        relief.stamp(normals, *corner_of(tile))
    sheet.save(assets / "tiles.png")
    save_normals(relief, assets, "tiles")

    tileset = {"__cWid": COLUMNS, "__cHei": rows, "identifier": "Tiles", "uid": uid("tiles"), "relPath": "tiles.png",
               "pxWid": sheet.width, "pxHei": sheet.height, "tileGridSize": CELL, **zeros("spacing padding"),
               **lists("tags enumTags customData savedSelections")}
    named = {name: letter for letter, name in ENTITIES.items()}
    definitions = {"layers": [layer_definition(*layer) for layer in LAYERS.items()], "tilesets": [tileset],
                   "entities": [entity_definition(letter, name) for name, letter in named.items()],
                   **lists("enums externalEnums levelFields")}
    project = {"iid": iid("project"), "jsonVersion": "1.5.3", "nextUid": next(next_uid), "identifierStyle": "Capitalize",
               "worldLayout": "Free", "defaultGridSize": CELL, "defaultEntityWidth": CELL, "defaultEntityHeight": CELL,
               "bgColor": "#1F1A2E", "defaultLevelBgColor": "#223a6c", "minifyJson": True, "imageExportMode": "None",
               "backupLimit": 10, "levelNamePattern": "Level_%idx", "dummyWorldIid": iid("world"),
               **zeros("appBuildId defaultPivotX defaultPivotY"), **lists("toc customCommands flags worlds"),
               **falses("externalLevels exportTiled simplifiedExport exportLevelBg backupOnSave"),
               "defs": definitions, "levels": levels}
    text = json.dumps(project, separators=(",", ":"))
    (assets / "caves.ldtk").write_text(text.replace('{"identifier"', '\n{"identifier"').replace('{"__id', '\n{"__id') + "\n")
