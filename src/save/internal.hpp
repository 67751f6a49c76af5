#pragma once

// What the modules above `save` may use of it. Migration itself (the deserializer, renames, validation) stays private.

#include "save/diff.hpp"         // replay, cli: comparing two saves
#include "save/file_kind.hpp"    // replay, app, cli: the header that saves and recordings share, and reading bytes
#include "save/format_1.hpp"     // sim, replay: input that release 0.1 stored
#include "save/load.hpp"         // sim, app: loading a save into the running build
#include "save/placeholders.hpp" // app: the pictures of slots
#include "save/requests.hpp"     // sim: handling requests after a tick; app: the files that they wait for
#include "save/save_file.hpp"    // sim, replay, app, cli: making, packing and unpacking saves; described values
#include "save/stored_json.hpp"  // app: the JSON of stored values
