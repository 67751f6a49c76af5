#pragma once

// The utilities that every module may use, beyond the public headers.

#include "core/encoding.hpp"
#include "core/fail.hpp"
#include "core/geometry.hpp"
#include "core/hex.hpp"
#include "core/json_parse.hpp"
#include "core/json_reader.hpp"
#include "core/lookup_table.hpp"
#include "core/same_bits.hpp"
#include "core/scope_exit.hpp"
#include "core/shared_map.hpp"
#include "core/type_registry.hpp"
#include "core/utf8.hpp"
#include "core/values.hpp"
