# OpenType shaping alone. A lean build reads neither the environment nor the locale.
file(WRITE "${generated}/config-override.h" [[
#undef HB_NO_LANGUAGE_LONG
#undef HB_NO_OT_SHAPE_FRACTIONS
]])
set(defines HB_LEAN HB_NO_AAT HB_NO_BORING_EXPANSION HB_NO_FALLBACK_SHAPE HAVE_CONFIG_OVERRIDE_H
            HB_NO_PRAGMA_GCC_DIAGNOSTIC)
if(EMSCRIPTEN)
  list(APPEND defines HB_NO_MT)
else()
  add_compile_options(-fno-exceptions)
endif()
# Hidden, since the system's FreeType or GTK may load another HarfBuzz into the process.
compile(src/harfbuzz.cc DEFINES ${defines} OPTIONS -Os -fno-rtti -fno-threadsafe-statics -fvisibility=hidden)
headers(. src/hb*.h)
