find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC parlor_core Boost::json GTest::gmock GTest::gtest_main)

# The tests in server/ start threads, so they are the ones that also run under ThreadSanitizer.
file(GLOB_RECURSE server_sources CONFIGURE_DEPENDS server/*.cpp)
add_executable(server_tests ${server_sources})
target_link_libraries(server_tests PRIVATE test_support OpenSSL::SSL)

file(GLOB_RECURSE simulation_sources CONFIGURE_DEPENDS sim/*.cpp udp/*.cpp)
list(FILTER simulation_sources EXCLUDE REGEX "(/main|_test)\\.cpp$")
add_library(simulation STATIC ${simulation_sources})
target_include_directories(simulation PUBLIC .)
target_link_libraries(simulation PUBLIC parlor_core)
add_executable(simulate sim/main.cpp)
target_link_libraries(simulate PRIVATE simulation CLI11::CLI11)
add_executable(stepped_server stepped/main.cpp)
target_link_libraries(stepped_server PRIVATE simulation)
# A seed takes seconds under the sanitizers, so they get one, and scripts/test builds the rest with optimization.
add_test(NAME Simulation.OneSeed COMMAND simulate 1 4)
add_test(NAME Simulation.OneSeedOfACluster COMMAND simulate 1 4 --nodes 3)
add_executable(simulation_tests EXCLUDE_FROM_ALL sim/simulation_test.cpp)
target_link_libraries(simulation_tests PRIVATE simulation GTest::gtest_main)

# Without libFuzzer, this program runs each input once.
file(GLOB_RECURSE fuzz_sources CONFIGURE_DEPENDS fuzz/*.cpp)
add_executable(fuzzer ${fuzz_sources})
target_link_libraries(fuzzer PRIVATE simulation)
if(PARLOR_LIBFUZZER)
  target_compile_definitions(fuzzer PRIVATE PARLOR_LIBFUZZER)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
file(GLOB corpora CONFIGURE_DEPENDS fuzz/corpus/*)
foreach(corpus ${corpora})
  cmake_path(GET corpus FILENAME name)
  add_test(NAME Fuzz.${name} COMMAND fuzzer --target=${name} --trace ${corpus})
endforeach()

file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS *_test.cpp)
list(REMOVE_ITEM unit_sources ${server_sources} "${CMAKE_CURRENT_SOURCE_DIR}/sim/simulation_test.cpp")
add_executable(unit_tests ${unit_sources})
target_link_libraries(unit_tests PRIVATE test_support rapidcheck)

foreach(target test_support server_tests simulation fuzzer unit_tests)
  parlor_compile_by_folder(${target})
endforeach()
parlor_precompile(test_support HEADERS <boost/json.hpp> <gmock/gmock.h> <random> ALSO_FOR server_tests unit_tests)
parlor_precompile(simulation HEADERS <random> ALSO_FOR fuzzer stepped_server)

include(GoogleTest)
foreach(suite unit_tests server_tests)
  gtest_discover_tests(${suite} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
                       PROPERTIES LABELS ${suite} TIMEOUT 180)
endforeach()
