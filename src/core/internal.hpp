#pragma once

// The utilities that every module may use, beyond the public headers.

#include "core/encoding.hpp"
#include "core/fail.hpp"
#include "core/geometry.hpp"
#include "core/json_parse.hpp"
#include "core/json_reader.hpp"
#include "core/lookup_table.hpp"
#include "core/non_copyable.hpp"
#include "core/same_bits.hpp"
#include "core/shared_map.hpp"
#include "core/strings.hpp"
#include "core/type_names.hpp"
#include "core/type_registry.hpp"
#include "core/utf8.hpp"
#include "core/values.hpp"

#include <reprise/events/detail/scope_guard.hpp>
