add_library(CgoTidy MODULE tidy/Loader.cpp)
target_link_libraries(CgoTidy PRIVATE llvm-headers ${CMAKE_DL_LIBS})

file(GLOB tidy_sources CONFIGURE_DEPENDS tidy/*.cpp)
list(FILTER tidy_sources EXCLUDE REGEX "/Loader\\.cpp$")
add_library(cgo-tidy-module MODULE ${tidy_sources})
target_link_libraries(cgo-tidy-module PRIVATE config checks ${CMAKE_DL_LIBS})
# Calls within the module need no lookup when it is loaded, which is once for each unit.
target_link_options(cgo-tidy-module PRIVATE LINKER:-Bsymbolic-functions)
set_target_properties(cgo-tidy-module PROPERTIES PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)
add_dependencies(CgoTidy cgo-tidy-module)

add_library(config OBJECT config/Configuration.cpp)
target_link_libraries(config PUBLIC checks)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(cgo-tidy ${cli_sources})
file(GLOB clangd_sources CONFIGURE_DEPENDS clangd/*.cpp)
add_executable(cgo-tidy-clangd ${clangd_sources})
foreach(program cgo-tidy cgo-tidy-clangd)
  target_link_libraries(${program} PRIVATE config checks llvm-libraries)
  set_target_properties(${program} PROPERTIES INSTALL_RPATH ${LLVM_libdir})
endforeach()

# A shared precompiled header needs the very same flags.
foreach(target cgo-tidy-module config cgo-tidy cgo-tidy-clangd)
  target_precompile_headers(${target} REUSE_FROM checks)
  set_target_properties(${target} PROPERTIES DEFINE_SYMBOL "" POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${target} PRIVATE -fPIC)
endforeach()

# The parts find each other by these relative paths, so they are not GNUInstallDirs'.
install(TARGETS cgo-tidy cgo-tidy-clangd DESTINATION bin)
install(TARGETS CgoTidy DESTINATION lib)
install(TARGETS cgo-tidy-module DESTINATION libexec)
