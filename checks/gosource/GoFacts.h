// What the scanner learns from type-checking Go code for one target.
#pragma once

#include "checks/facts/AddressFlow.h"
#include "checks/layout/TypeArena.h"

namespace cgotidy {

/// One line of a struct, such as `X, Y int32`.
struct GoFieldText {
  Range Whole;
  std::vector<Range> Names; // None for an embedded field.
  Range Type;
};

/// The text of one `struct {...}`.
struct GoDeclaration {
  std::string Name; // Empty for an unnamed struct.
  Location Where;
  Range Body; // Between the braces.
  std::vector<GoFieldText> Fields;

  /// What `// cgo-tidy:mirror` names, as Go spells it after "C.", or "none".
  std::string Marker;
  bool IsGeneric = false;
  bool IsFromGodefs = false;
  bool IsActive = true;
  std::vector<const GoTarget *> BuildsFor;
};

enum class GoUseKind : uint8_t {
  /// Go makes a value of the type.
  Allocated,
  /// A value is assigned, passed or returned.
  Copied,
  /// Go relies on the distance between two values.
  Indexed,
  /// Field is named.
  Selected,
  /// Field's address goes to C or through unsafe.
  Addressed,
  /// A slice starts at Field and runs on.
  Sliced,
  /// Field is the dotted path to an operand of a 64-bit atomic function.
  Atomic,
  /// Its size, or a field's offset, is held against a number.
  SizeAssumed,
  /// It converts to or from Other, which is declared apart.
  Converted,
  /// One function moves fields between it and the cgo struct Other.
  Fieldwise,
  /// A file for builds without cgo names it.
  WithoutCgo,
  /// Its size is taken.
  Measured,
  /// Field names a type, a function or a variable that involves it.
  Declared,
  /// Field names a function, exported to C, that takes or returns it.
  Exported,
  /// It goes into a statement that has the type error in Field.
  Untyped,
};

/// One kind of thing that code does with a struct type.
struct GoUse {
  GoUseKind Kind = GoUseKind::Allocated;
  const GoType *Type = nullptr;
  std::string Field;
  const GoType *Other = nullptr;
  /// The first of the sites. Those in this build come first.
  Location Where;
  /// False if it is only in tests and in files for other builds.
  bool IsActive = true;
  std::vector<Location> Sites;
};

/// A composite literal that lists a struct's fields by position.
struct GoLiteral {
  struct Element {
    Range Text;
    /// Dropping it changes nothing.
    bool IsInert = false;
  };

  /// Null when the type could not be worked out. TypeName then holds its last
  /// word as written, or nothing if it was left out.
  const GoType *Type = nullptr;
  std::string TypeName;
  Location Open;
  unsigned Close = 0;
  std::vector<Element> Elements;
};

/// A type that files for different builds declare in different ways.
struct GoRedeclaration {
  std::string Name;
  Location Where;
  std::vector<std::string> Mentions;
};

struct GoFacts {
  TypeArena Arena;
  /// By GoType::DeclarationId.
  StringMap<GoDeclaration> Declarations;
  std::vector<const GoType *> NamedStructs;
  std::vector<AddressFlow> Flows;
  std::vector<GoUse> Uses;
  std::vector<GoLiteral> Literals;
  std::vector<GoRedeclaration> Redeclarations;
  /// The files that were read as code, and the paths by which their packages are imported.
  std::vector<std::string> Files;
  std::vector<std::string> ImportPaths;
  /// The release of Go that built the scanner, and the newest that the code asks for.
  unsigned ScannerVersion = 0;
  unsigned CodeVersion = 0;
  std::vector<Note> SyntaxErrors;
  /// Good only for comparing two versions of the same code.
  uint64_t TypeErrors = 0;

  const GoDeclaration *declarationOf(const GoType &Type) const {
    const auto Found = Declarations.find(Type.DeclarationId);
    return Found == Declarations.end() ? nullptr : &Found->second;
  }
};

} // namespace cgotidy
