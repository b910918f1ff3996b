// What the scanner learns from type-checking Go code for one target.
#pragma once

#include "checks/facts/ValueFlow.h"
#include "checks/gosource/GoAllocation.h"
#include "checks/gosource/GoBinding.h"
#include "checks/gosource/SizedUse.h"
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
  /// The marker comes from cgo.Mirrors.
  bool IsConfigured = false;
  /// For generated code: the C name that the input of `cgo -godefs` gives the struct, spelled like
  /// Marker, and the command that was run.
  std::string MadeFrom;
  std::string MadeBy;
  std::string Package;
  bool IsGeneric = false;
  bool IsFromGodefs = false;
  bool IsActive = true;
  std::vector<const GoTarget *> BuildsFor;

  Location placeOfField(size_t Index) const {
    for (const GoFieldText &Line : Fields) {
      if (Index < std::max<size_t>(1, Line.Names.size()))
        return {Where.File, Line.Names.empty() ? Line.Whole.Begin : Line.Names[Index].Begin};
      Index -= std::max<size_t>(1, Line.Names.size());
    }
    return Where;
  }
};

enum class GoUseKind : uint8_t {
  /// Go makes a value of the type.
  Allocated,
  /// Go makes room for as many values as Field says. Field is empty if that is not a constant.
  Held,
  /// A value is assigned, passed or returned.
  Copied,
  /// Go relies on the distance between two values.
  Indexed,
  /// Its values are compared whole, as with `==` or as the keys of a map.
  Compared,
  /// Another struct embeds it.
  Embedded,
  /// Code names the field Field.
  Selected,
  /// The type is converted to or from Other, which has a declaration of its own.
  Converted,
  /// One function moves fields between the type and the cgo struct Other.
  Fieldwise,
  /// Accompanies Fieldwise where the fields are moved into Other.
  CopiedToC,
  /// A C union, or the one in Field of a C struct, is cast to Other.
  Viewed,
  /// A pointer to Go's memory is stored through such a cast.
  GivenPointer,
  /// A file for builds without cgo names it.
  WithoutCgo,
  /// Go sets a field to a value that is not a constant, or takes a field's address. This is
  /// reported only when headers are read (HeaderSources).
  Filled,
  /// Its size is taken.
  Measured,
  /// The type's size is compared with that of the cgo struct Other.
  Equated,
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
  /// The first place with this use, preferring the files of this build.
  Location Where;
  /// False if it is only in tests and in files for other builds.
  bool IsActive = true;
};

/// A composite literal that lists a struct's fields by position.
struct GoLiteral {
  struct Element {
    Range Text;
    /// Dropping the element would not change what the program does.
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

/// The text around a cast to a pointer. A range is empty where the cast has no such part.
struct GoCastSite {
  unsigned End = 0;
  /// An array as large as the memory behind the pointer, where the code fixes that; or null.
  const GoType *Room = nullptr;
  /// For `(*Type)(unsafe.Pointer(&Operand))`, or with IsPointer for the same without the `&`.
  Range Type;
  Range Operand;
  bool IsPointer = false;
  /// The offset of the function that the cast is in.
  unsigned Declaration = 0;
  /// The offset at which the name that Operand starts with is declared.
  unsigned Variable = 0;
  /// The expression that reads the value, if that is all that the cast is for.
  Range Read;
  /// The statement around the cast. Set only if the cast is an argument of the statement's one
  /// call, which is of C, and nothing else there names the operand.
  Range Statement;
  /// Set along with Statement: the operand's type, or "" if the file may have no name for it.
  std::string OperandType;
  /// Whether the value that is pointed to, and Type, are signed integers.
  bool IsFromSigned = false;
  bool IsToSigned = false;
};

struct GoConstant {
  std::string Name;
  unsigned Offset = 0;
  /// The offset at which its type and value end, if it has a line to itself, and otherwise 0.
  unsigned End = 0;
  /// The value in decimal; empty if it is not an integer.
  std::string Value;
  /// The type as it would have to be written in the file; empty for an untyped constant.
  std::string Type;
  /// The constant has no expression of its own, and repeats the one before it.
  bool IsImplicit = false;
  bool IsFromC = false;
  /// A branch or a table maps the constant to or from one of C's.
  bool IsTranslated = false;
  /// If the constant's type is defined as a C type, that type's name after "C.".
  std::string CType;
  /// The ids by which summaries refer to the constant and to its named type.
  std::string Id;
  std::string TypeId;

  bool hasOwnValue() const { return !Value.empty() && !IsFromC && Name != "_"; }
};

/// A place where a constant, or a value of its type, meets C.
struct GoCrossing {
  Location Where;
  /// The C types that the value passes through, without "C." and separated by spaces.
  std::string CTypes;
  /// The C function, if any, that takes the value as parameter Slot, or returns it if Slot is -1.
  std::string Function;
  int Slot = 0;
  /// A Go field that holds the value, such as "Lamp.Mode"; set only if CTypes is empty. The value
  /// then meets C only if that struct is a mirror.
  std::string Field;
  /// It is negated, shifted or otherwise computed with.
  bool IsAltered = false;
};

struct GoConstantBlock {
  std::string File;
  std::vector<GoConstant> Members;
  std::vector<GoCrossing> Crossings = {};
};

struct GoImport {
  std::string Path;
  Location Where;
};

struct GoFacts {
  TypeArena Arena;
  /// By GoType::DeclarationId.
  StringMap<GoDeclaration> Declarations;
  std::vector<const GoType *> NamedStructs;
  std::vector<AddressFlow> Flows;
  /// One for each package.
  std::vector<ValueGraph> Values;
  std::vector<GoUse> Uses;
  std::map<Location, GoCastSite> CastSites;
  std::vector<SizedUse> SizedUses;
  /// Filled in only when headers are read (HeaderSources).
  std::vector<GoBinding> Bindings;
  std::vector<GoConstantBlock> Constants;
  std::vector<GoAllocation> Allocations;
  /// By folder: the C functions whose results go to C.free.
  std::map<std::string, std::vector<std::string>> FreedResults;
  std::vector<GoLiteral> Literals;
  std::vector<GoRedeclaration> Redeclarations;
  /// The files that were read as code, and the paths by which their packages are imported.
  std::vector<std::string> Files;
  std::vector<std::string> ImportPaths;
  /// By folder: the release of Go that its module asks for.
  std::map<std::string, unsigned> CodeVersions;
  std::vector<GoImport> MissingImports;
  /// Only with headers, and one for each package: a name that it uses, and that only the files of
  /// other builds declare.
  std::vector<Note> UndeclaredNames;
  std::vector<Note> SyntaxErrors;
  /// The number of type errors. It is good only for comparing two versions of the same code.
  uint64_t TypeErrors = 0;

  const GoDeclaration *declarationOf(const GoType &Type) const {
    const auto Found = Declarations.find(Type.DeclarationId);
    return Found == Declarations.end() ? nullptr : &Found->second;
  }
};

} // namespace cgotidy
