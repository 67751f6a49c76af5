if(EMSCRIPTEN)
  # The engine formats neither of these types, and nothing by a locale. Each would add to a player's download.
  set(public_defines FMT_USE_LONG_DOUBLE=0 FMT_USE_INT128=0 FMT_STATIC_THOUSANDS_SEPARATOR=0)
endif()
compile(src/format.cc INCLUDES include DEFINES ${public_defines})
headers(fmt include/fmt/*.h)
