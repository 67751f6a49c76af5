reprise_tests(services USES core NEEDS services)
if(REPRISE_INSPECTOR)
  target_compile_definitions(test_services PRIVATE HAS_INSPECTOR)
endif()
