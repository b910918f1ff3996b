// All that differs between the versions of LLVM that cgo-tidy builds with.
#pragma once

#include "llvm/Config/llvm-config.h"

/// The first arguments of clang::PCHGenerator's constructor.
#if LLVM_VERSION_MAJOR >= 22
#define CGO_TIDY_PCH_ARGUMENTS(Compiler, Buffer)                                                   \
  (Compiler).getPreprocessor(), (Compiler).getModuleCache(), "", "", Buffer,                       \
      (Compiler).getCodeGenOpts()
#else
#define CGO_TIDY_PCH_ARGUMENTS(Compiler, Buffer)                                                   \
  (Compiler).getPreprocessor(), (Compiler).getModuleCache(), "", "", Buffer
#endif

/// The header that declares clang::tidy::ClangTidyModuleRegistry.
#if LLVM_VERSION_MAJOR >= 22
#define CGO_TIDY_MODULE_REGISTRY "clang-tidy/ClangTidyModule.h"
#else
#define CGO_TIDY_MODULE_REGISTRY "clang-tidy/ClangTidyModuleRegistry.h"
#endif
