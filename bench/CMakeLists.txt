# The relay workload's two programs take nothing from the server.
foreach(program floor load)
  file(GLOB sources CONFIGURE_DEPENDS relay/${program}/*.cpp)
  add_executable(relay_${program} ${sources})
  parlor_compile_by_folder(relay_${program})
  target_include_directories(relay_${program} PRIVATE "${PROJECT_SOURCE_DIR}")
endforeach()
target_link_libraries(relay_load PRIVATE Boost::headers OpenSSL::SSL)

file(GLOB sources CONFIGURE_DEPENDS *.cpp support/*.cpp "${PROJECT_SOURCE_DIR}/tests/udp/*.cpp")
add_executable(parlor_bench ${sources})
parlor_compile_by_folder(parlor_bench)
target_include_directories(parlor_bench PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(parlor_bench PRIVATE parlor_core)

# This is an author's server, so it sees only the public headers.
add_executable(swarm_server swarm/main.cpp)
target_link_libraries(swarm_server PRIVATE Parlor::server)
