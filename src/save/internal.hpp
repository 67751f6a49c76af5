#pragma once

#include "save/adoption.hpp"
#include "save/byte_reader.hpp"
#include "save/clerk.hpp"
#include "save/desk.hpp"
#include "save/difference.hpp"
#include "save/file_kind.hpp"
#include "save/placeholders.hpp"
#include "save/placer.hpp"
#include "save/renames.hpp"
#include "save/save_file.hpp"
#include "save/stored_json.hpp"
