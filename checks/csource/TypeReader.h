// Copies Clang's types, with their layouts, into CTypes.
#pragma once

#include "checks/csource/CUnit.h"
#include "checks/csource/Locator.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

namespace cgotidy {

/// The typedefs of records at file scope, by a record's tag or else by its id.
using TypedefsByRecord = StringMap<std::vector<std::string>>;

/// The top-level declarations that did not come from a precompiled header.
std::vector<clang::Decl *> declarationsParsed(clang::ASTContext &Context);
void addTypedefs(ArrayRef<clang::Decl *> TopLevel, Locator &Places, TypedefsByRecord &Into);

class TypeReader {
public:
  TypeReader(clang::ASTContext &Context, Locator &Places, CUnit &Unit)
      : Context(Context), Places(Places), Unit(Unit) {}

  /// A record's members are missing until finish() is called. Reading them at
  /// once would recurse as deep as the longest chain of pointers.
  const CType *read(clang::QualType Type);
  const CType *read(const clang::RecordDecl &Record);
  void finish();
  void addNames(const TypedefsByRecord &Typedefs);

  std::string idOf(const clang::RecordDecl &Definition);

  /// Whether the type is one of the project's records, or holds one by value.
  bool holdsOwnRecord(clang::QualType Type);

  clang::ASTContext &context() const { return Context; }
  Locator &places() const { return Places; }

private:
  CType describe(clang::QualType Type);
  void describeNumber(clang::QualType Type, CType &Into) const;
  void describePointer(clang::QualType Type, CType &Into);
  bool hasTypeIdFunction(StringRef Stem) const;
  RecordDefinition define(const clang::RecordDecl &Record, CType &Type);
  CMember describe(const clang::FieldDecl &Field, const CType &Owner);

  clang::ASTContext &Context;
  Locator &Places;
  CUnit &Unit;
  llvm::DenseMap<const clang::Type *, const CType *> Types;
  llvm::DenseMap<const clang::RecordDecl *, CType *> Records;
  std::vector<const clang::RecordDecl *> Unfinished;
};

} // namespace cgotidy
