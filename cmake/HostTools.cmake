# A build runs two of Reprise's own programs: reprise::asset_names and reprise::command. A cross build takes them from
# REPRISE_HOST_TOOLS, which is a build folder or an installation prefix of Reprise for the machine that builds.
# Any other build may do so too, and then need not compile them.
if(NOT CMAKE_CROSSCOMPILING AND NOT REPRISE_HOST_TOOLS)
  add_executable(reprise::asset_names ALIAS reprise_asset_names)
  add_executable(reprise::command ALIAS ${reprise_command_target})
  return()
endif()

set(REPRISE_HOST_TOOLS "" CACHE PATH "For a cross build: a build folder or prefix of Reprise for this machine")
function(_reprise_import_host_tool target file)
  if(TARGET ${target})
    return()
  endif()
  find_program(reprise_tool ${file} PATHS "${REPRISE_HOST_TOOLS}" PATH_SUFFIXES bin libexec libexec/reprise
               NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
  if(NOT reprise_tool)
    message(FATAL_ERROR "a cross build runs ${file} on this machine, and REPRISE_HOST_TOOLS (\"${REPRISE_HOST_TOOLS}\") "
                        "has none. Set it to where Reprise is installed, or to a build folder with the target `reprise`")
  endif()
  add_executable(${target} IMPORTED GLOBAL)
  set_target_properties(${target} PROPERTIES IMPORTED_LOCATION "${reprise_tool}")
endfunction()
_reprise_import_host_tool(reprise::asset_names reprise_asset_names)
_reprise_import_host_tool(reprise::command reprise)
