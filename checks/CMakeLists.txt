set(SCANNER ${PROJECT_BINARY_DIR}/libexec/cgo-tidy-scanner)
file(GLOB scanner_sources CONFIGURE_DEPENDS gosource/scanner/*.go gosource/scanner/go.mod)
add_custom_command(OUTPUT ${SCANNER}
  COMMAND ${CMAKE_COMMAND} -E env CGO_ENABLED=0 GOFLAGS= GOWORK=off GOTOOLCHAIN=local
          --unset=GOOS --unset=GOARCH ${GO} build -buildvcs=false -trimpath -o ${SCANNER} .
  COMMAND ${CMAKE_COMMAND} -E touch ${SCANNER}
  DEPENDS ${scanner_sources}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/gosource/scanner
  COMMENT "Building the Go scanner")
add_custom_target(scanner ALL DEPENDS ${SCANNER})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(checks STATIC ${sources})
add_dependencies(checks scanner)
target_include_directories(checks PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(checks PUBLIC llvm-headers)
set_source_files_properties(csource/Invocation.cpp PROPERTIES COMPILE_DEFINITIONS
  "CGO_TIDY_CLANG=\"${LLVM_bindir}/clang\";CGO_TIDY_CLANG_RESOURCES=\"${CLANG_RESOURCES}\"")
target_precompile_headers(checks PRIVATE <algorithm> <functional> <list> <map> <mutex> <optional>
  <set> <string> <vector> <llvm/ADT/ArrayRef.h> <llvm/ADT/DenseSet.h> <llvm/ADT/STLExtras.h>
  <llvm/ADT/StringExtras.h> <llvm/ADT/StringSet.h> <llvm/Support/Chrono.h> <llvm/Support/JSON.h>
  <llvm/Support/Path.h>)

install(PROGRAMS ${SCANNER} DESTINATION libexec)
