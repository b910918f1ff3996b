// libCgoTidy.so itself. clang-tidy carries on when it cannot load a library, and
// one for another LLVM cannot be loaded. So this one needs nothing from LLVM,
// and loads the real module only into the clang-tidy that it was built for.

#include "llvm/Config/llvm-config.h"

#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <filesystem>
#include <string>

namespace clang {
/// Such as "Debian clang version 19.1.7". Null in a program that exports no Clang.
__attribute__((weak)) std::string getClangFullVersion();
} // namespace clang

namespace {

[[noreturn]] void stop(const std::string &Why) {
  std::fprintf(stderr, "cgo-tidy: error: %s\n", Why.c_str());
  std::_Exit(EXIT_FAILURE);
}

__attribute__((constructor)) void loadModule() {
  const std::string Host = clang::getClangFullVersion ? clang::getClangFullVersion() : "unknown";
  const std::string Major = std::to_string(LLVM_VERSION_MAJOR);
  if (Host.find("version " + Major + ".") == std::string::npos)
    stop("this plugin was built for LLVM " LLVM_VERSION_STRING ", but this clang-tidy is " + Host +
         "; run clang-tidy-" + Major + ", or build the plugin for this version");

  Dl_info Loader = {};
  dladdr(reinterpret_cast<void *>(&loadModule), &Loader);
  std::error_code Error;
  const std::filesystem::path Module =
      std::filesystem::canonical(Loader.dli_fname, Error).parent_path().parent_path() /
      "libexec/cgo-tidy-module.so";
  if (!dlopen(Module.c_str(), RTLD_LAZY))
    stop(std::string(dlerror()) + "; build or install cgo-tidy again");
}

} // namespace
