#pragma once

// What other modules may use of assets, beyond its public headers. The cache, the mounts and the decoders stay private.

// world, sim, save, replay, app, inspector, level, cli: names for JSON, opened files, versions of files, warnings.
#include "assets/assets_internals.hpp"
// The loaders in level, sprite, text and audio: JSON and XML with line numbers, paths, and reading binary headers.
#include "assets/document.hpp"
#include "assets/loader_support.hpp"
#include "assets/paths.hpp"
// The same loaders, and cli: the readers that a program may leave out.
#include "assets/optional_formats.hpp"
// level, save and replay: deflate, Zstandard and CRC-32.
#include "assets/compression.hpp"
// sprite: the frames, tags and slices of an Aseprite file.
#include "assets/aseprite.hpp"
// cli and asset_names: the generated header, packs, checks, and reading folders.
#include "assets/tools.hpp"
// cli: writing the archive of a shipped game.
#include "assets/zip.hpp"
