add_layer(config config PUBLIC checks driver)
add_layer(writer writer PUBLIC files)
add_layer(protocol protocol PUBLIC files)

add_layer(cgo-tidy cli PROGRAM PRIVATE config protocol writer llvm-libraries)
add_layer(cgo-tidy-clangd clangd PROGRAM PRIVATE config protocol cache llvm-libraries)
set_target_properties(cgo-tidy cgo-tidy-clangd PROPERTIES INSTALL_RPATH ${LLVM_libdir})

add_layer(CgoTidy loader MODULE PRIVATE ${CMAKE_DL_LIBS})
add_layer(cgo-tidy-module tidy MODULE PRIVATE config csource ${CMAKE_DL_LIBS})
# Calls within the module need no lookup when it is loaded, which is once for each unit.
target_link_options(cgo-tidy-module PRIVATE LINKER:-Bsymbolic-functions)
set_target_properties(cgo-tidy-module PROPERTIES PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)
add_dependencies(CgoTidy cgo-tidy-module)

# The parts find each other by these relative paths, so they are not GNUInstallDirs'.
install(TARGETS cgo-tidy cgo-tidy-clangd DESTINATION bin)
install(TARGETS CgoTidy DESTINATION lib)
install(TARGETS cgo-tidy-module DESTINATION libexec)
