# Script behind reprise_misuse_test.
execute_process(COMMAND ${CMAKE_COMMAND} -E env LC_ALL=C ${COMPILER} -std=c++20 -fsyntax-only -I${INCLUDE} -D${CASE} ${FILE}
                ERROR_VARIABLE output)
string(REPLACE ";" "," flat "${output}")
string(REPLACE ";" "," MESSAGE "${MESSAGE}")
string(REGEX MATCHALL " error: " errors "${flat}")
string(REGEX MATCH " error: [^\n]*" first "${flat}")
list(LENGTH errors count)
string(FIND "${first}" "${MESSAGE}" found)
if(NOT count EQUAL 1 OR found EQUAL -1)
  message(FATAL_ERROR "expected one error with \"${MESSAGE}\", got ${count}:\n${output}")
endif()
