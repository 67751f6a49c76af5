reprise_module(platform USES core os LINKS reprise::lib::sdl2 reprise::lib::cli11)
# Flags are parsed once, and optimising the parser would double the module's build time.
set_source_files_properties(desktop/command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
