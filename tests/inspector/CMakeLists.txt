if(NOT REPRISE_INSPECTOR)
  return()
endif()
reprise_tests(inspector USES imgui_inspector)
