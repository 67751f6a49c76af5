#pragma once

#include "physics/checks.hpp"
#include "physics/outline.hpp"
#include "physics/rules.hpp"
#include "physics/solid_contacts.hpp"
#include "physics/solver.hpp"
#include "physics/terrain.hpp"
