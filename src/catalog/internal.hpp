#pragma once

// text, app: looking up messages, and choosing a language.
#include "catalog/catalog.hpp"
#include "catalog/known_languages.hpp"
#include "catalog/language_tag.hpp"
#include "catalog/pattern.hpp"
// cli: the files as they are written, to update them.
#include "catalog/catalog_text.hpp"
#include "catalog/csv_file.hpp"
#include "catalog/po_file.hpp"
