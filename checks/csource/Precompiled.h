// The shared first lines of preambles, parsed once into a precompiled header.
#pragma once

#include "checks/csource/Compiler.h"
#include "checks/csource/Invocation.h"
#include "checks/csource/TypeReader.h"

#include "clang/Frontend/CompilerInstance.h"

namespace cgotidy {

struct Precompiled {
  /// Empty if the lines do not compile by themselves.
  std::string Header;
  std::string Source;
  std::string Folder;
  /// The top-level declarations in the project's files. No other is ever walked.
  std::vector<uint64_t> ProjectDeclarations;
  TypedefsByRecord Typedefs;
  /// The names of its enumerators and macros. Listing them from the header would load them all.
  std::vector<std::string> Constants;
  /// Only what the preprocessor saw is filled in.
  CUnit Preprocessed;

  void addTo(Invocation &Command) const;
  void configure(clang::CompilerInstance &Compiler) const;
  std::vector<clang::Decl *> projectDeclarations(clang::CompilerInstance &Compiler) const;
};

void transfer(Archive &IO, Precompiled &Prefix);

/// Compiles the job's Prefix.
Precompiled precompile(const CompileJob &Job, const ProjectRoots &Project, const SourceFiles &Files,
                       Inputs &InputsRead);

/// Finds the first lines that several preambles have in common. Those lines
/// mean the same in each of them, so their headers are parsed only once.
/// Moves the shared lines of one package's preambles into their jobs' Prefix.
void splitOffSharedLines(ArrayRef<CompileJob *> Preambles);

} // namespace cgotidy
