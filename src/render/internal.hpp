#pragma once

#include "render/es_check.hpp"
#include "render/renderer.hpp"
