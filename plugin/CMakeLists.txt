file(GLOB tidy_sources CONFIGURE_DEPENDS tidy/*.cpp)
add_library(CgoTidy MODULE ${tidy_sources})
target_link_libraries(CgoTidy PRIVATE checks ${CMAKE_DL_LIBS})

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(cgo-tidy ${cli_sources})
target_link_libraries(cgo-tidy PRIVATE checks llvm-libraries)

target_precompile_headers(CgoTidy REUSE_FROM checks)
target_precompile_headers(cgo-tidy REUSE_FROM checks)
# A shared precompiled header needs the very same flags.
set_target_properties(CgoTidy PROPERTIES DEFINE_SYMBOL "")
set_target_properties(cgo-tidy PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_compile_options(cgo-tidy PRIVATE -fPIC)
