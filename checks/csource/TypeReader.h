// Copies Clang's types, with their layouts, into CTypes.
#pragma once

#include "checks/csource/CUnit.h"
#include "checks/csource/Locator.h"

namespace clang {
class ASTContext;
class FieldDecl;
class QualType;
class RecordDecl;
class Type;
} // namespace clang

namespace cgotidy {

class TypeReader {
public:
  TypeReader(clang::ASTContext &Context, Locator &Places, CUnit &Unit)
      : Context(Context), Places(Places), Unit(Unit) {}

  /// A record's members are missing until finish() is called. Reading them at
  /// once would recurse as deep as the longest chain of pointers.
  const CType *read(clang::QualType Type);
  const CType *read(const clang::RecordDecl &Record);
  void finish();

  std::string idOf(const clang::RecordDecl &Definition);

  /// Whether the type is one of the project's records, or holds one by value.
  bool holdsOwnRecord(clang::QualType Type);

  clang::ASTContext &context() const { return Context; }
  Locator &places() const { return Places; }

private:
  CType describe(clang::QualType Type);
  void describeNumber(clang::QualType Type, CType &Into) const;
  void describePointer(clang::QualType Type, CType &Into);
  bool hasTypeIdFunction(llvm::StringRef Stem) const;
  RecordDefinition define(const clang::RecordDecl &Record, CType &Type);
  CMember describe(const clang::FieldDecl &Field, const CType &Owner);
  void addTypedefNames();

  clang::ASTContext &Context;
  Locator &Places;
  CUnit &Unit;
  llvm::DenseMap<const clang::Type *, const CType *> Types;
  llvm::DenseMap<const clang::RecordDecl *, CType *> Records;
  std::vector<const clang::RecordDecl *> Unfinished;
};

} // namespace cgotidy
