#pragma once

#include "text/face.hpp"
#include "text/layout.hpp"
