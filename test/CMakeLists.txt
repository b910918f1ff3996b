find_package(GTest REQUIRED CONFIG)
include(GoogleTest)

set(CLANG_TIDY ${LLVM_bindir}/clang-tidy)
if(CGO_TIDY_SANITIZE)
  # The stock clang-tidy has no sanitizer's runtime for the plugin to use.
  execute_process(OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND
    ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so)
  file(GENERATE OUTPUT clang-tidy
    CONTENT "#!/bin/sh\nLD_PRELOAD=${runtime} exec ${CLANG_TIDY} \"$@\"\n"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  set(CLANG_TIDY ${CMAKE_CURRENT_BINARY_DIR}/clang-tidy)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "Fuzzer\\.cpp$")
set(framing ${PROJECT_SOURCE_DIR}/plugin/clangd/Framing.cpp)
add_executable(cgo-tidy-tests ${sources} ${framing})
set_target_properties(cgo-tidy-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(cgo-tidy-tests PRIVATE checks llvm-libraries GTest::gmock GTest::gtest_main)
target_compile_options(cgo-tidy-tests PRIVATE -O0)
target_compile_definitions(cgo-tidy-tests PRIVATE
  CGO_TIDY_BUILD_FOLDER="${PROJECT_BINARY_DIR}" CGO_TIDY_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
  CGO_TIDY_LLVM_TOOLS="${LLVM_bindir}" CGO_TIDY_CLANG_TIDY="${CLANG_TIDY}")
target_precompile_headers(cgo-tidy-tests PRIVATE <gmock/gmock.h> <gtest/gtest.h> <set>
  <llvm/ADT/StringExtras.h> <llvm/Support/JSON.h>)
add_dependencies(cgo-tidy-tests cgo-tidy cgo-tidy-clangd CgoTidy)
gtest_discover_tests(cgo-tidy-tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60)

file(GLOB fuzzers fuzz/*Fuzzer.cpp)
foreach(source ${fuzzers})
  cmake_path(GET source STEM name)
  if(CGO_TIDY_FUZZ)
    add_executable(${name} ${source} fuzz/Invariants.cpp ${framing})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  else()
    add_library(${name} OBJECT ${source})
  endif()
  target_link_libraries(${name} PRIVATE checks llvm-libraries)
endforeach()

function(add_go_test name folder)
  add_test(NAME ${name} COMMAND ${GO} test -count=1 -timeout 30m . WORKING_DIRECTORY ${folder})
  set_property(TEST ${name} PROPERTY ENVIRONMENT GOWORK=off
    CGO_TIDY=$<TARGET_FILE:cgo-tidy> CGO_TIDY_PLUGIN=$<TARGET_FILE:CgoTidy>
    CGO_TIDY_CACHE=${CMAKE_CURRENT_BINARY_DIR}/cache
    CLANG=${LLVM_bindir}/clang CLANG_TIDY=${CLANG_TIDY})
  # They are the longest, so they start first.
  set_property(TEST ${name} PROPERTY COST 100)
endfunction()
add_go_test(Scanner ${PROJECT_SOURCE_DIR}/checks/gosource/scanner)
add_go_test(Differential ${CMAKE_CURRENT_SOURCE_DIR}/differential)
add_go_test(Property ${CMAKE_CURRENT_SOURCE_DIR}/property)
add_go_test(Editor ${CMAKE_CURRENT_SOURCE_DIR}/editor)
