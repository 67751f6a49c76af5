#pragma once

#include "replay/journal.hpp"
#include "replay/reload_log.hpp"
#include "replay/verifier.hpp"
