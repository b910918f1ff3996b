#include "checks/csource/CgoText.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

namespace cgotidy {

static bool isCgoDirective(StringRef Line) {
  Line = Line.ltrim(" \t");
  return Line.starts_with("#cgo ") || Line.starts_with("#cgo\t");
}

std::string preambleText(StringRef GoText, ArrayRef<Range> Preamble) {
  if (Preamble.empty())
    return "";
  // A line end follows, since C wants one after a directive.
  std::string Text(Preamble.back().End + 1, ' ');
  for (size_t Offset = 0; Offset < Text.size(); ++Offset)
    if (Offset + 1 >= Text.size() || Offset >= GoText.size() || GoText[Offset] == '\n')
      Text[Offset] = '\n';
  for (const Range Comment : Preamble)
    for (const StringRef Line : llvm::split(GoText.slice(Comment.Begin, Comment.End), '\n'))
      if (!isCgoDirective(Line) && !Line.empty())
        Text.replace(Line.data() - GoText.data(), Line.size(), Line);
  return Text;
}

StringRef cgoPrologue() {
  return R"(
#include <stddef.h>
typedef ptrdiff_t intgo;
#define GO_CGO_GOSTRING_TYPEDEF
typedef struct { const char *p; intgo n; } _GoString_;
typedef struct { char *p; intgo n; intgo c; } _GoBytes_;
static inline size_t _GoStringLen(_GoString_ s) { return (size_t)s.n; }
static inline const char *_GoStringPtr(_GoString_ s) { return s.p; }
)";
}

std::string includeLine(StringRef GoFile) {
  return ("#include \"" + llvm::sys::path::filename(GoFile) + "\"\n").str();
}

std::string spellInC(StringRef CgoName) {
  if (CgoName.consume_front("sizeof_"))
    return "sizeof(" + spellInC(CgoName) + ")";
  if (const auto [Keyword, Tag] = CgoName.split('_');
      !Tag.empty() && llvm::is_contained({"struct", "union", "enum"}, Keyword))
    return (Keyword + " " + Tag).str();
  return llvm::StringSwitch<StringRef>(CgoName)
      .Case("schar", "signed char")
      .Case("uchar", "unsigned char")
      .Case("ushort", "unsigned short")
      .Case("uint", "unsigned int")
      .Case("ulong", "unsigned long")
      .Case("longlong", "long long")
      .Case("ulonglong", "unsigned long long")
      .Case("complexfloat", "float _Complex")
      .Case("complexdouble", "double _Complex")
      .Default(CgoName)
      .str();
}

static constexpr llvm::StringLiteral ExportPrologue = R"(
#include <stddef.h>
typedef struct { const char *p; ptrdiff_t n; } _GoString_;
extern size_t _GoStringLen(_GoString_ s);
extern const char *_GoStringPtr(_GoString_ s);
)";

static constexpr llvm::StringLiteral GoTypesInC = R"(
typedef signed char GoInt8; typedef unsigned char GoUint8;
typedef short GoInt16; typedef unsigned short GoUint16;
typedef int GoInt32; typedef unsigned GoUint32;
typedef long long GoInt64; typedef unsigned long long GoUint64;
#if __SIZEOF_POINTER__ == 8
typedef GoInt64 GoInt; typedef GoUint64 GoUint;
#else
typedef GoInt32 GoInt; typedef GoUint32 GoUint;
#endif
typedef size_t GoUintptr;
typedef float GoFloat32; typedef double GoFloat64;
typedef float _Complex GoComplex64; typedef double _Complex GoComplex128;
typedef _GoString_ GoString;
typedef void *GoMap, *GoChan;
typedef struct { void *t, *v; } GoInterface;
typedef struct { void *data; GoInt len, cap; } GoSlice;
)";

static std::string exportedType(StringRef GoSpelling) {
  if (GoSpelling.consume_front("*"))
    return exportedType(GoSpelling) + " *";
  if (GoSpelling.consume_front("C."))
    return spellInC(GoSpelling);
  const StringRef Family = GoSpelling.rtrim("0123456789");
  if (llvm::is_contained({"int", "uint", "uintptr", "float", "complex", "string"}, Family))
    return ("Go" + GoSpelling.take_front().upper() + GoSpelling.drop_front()).str();
  return llvm::StringSwitch<const char *>(GoSpelling)
      .Case("bool", "GoUint8")
      .Case("byte", "GoUint8")
      .Case("rune", "GoInt32")
      .Case("any", "GoInterface")
      .Case("error", "GoInterface")
      .StartsWith("interface{", "GoInterface")
      .StartsWith("[]", "GoSlice")
      .StartsWith("map[", "GoMap")
      .StartsWith("chan", "GoChan")
      .StartsWith("<-", "GoChan")
      // That leaves unsafe.Pointer, functions, and what cgo refuses.
      .Default("void *");
}

static std::string prototypeOf(const ExportedFunction &Function) {
  std::string Text;
  std::string Result = Function.Results.empty() ? "void" : exportedType(Function.Results[0]);
  if (Function.Results.size() > 1) {
    Result = "struct " + Function.Name + "_return";
    Text = Result + " {";
    for (size_t Index = 0; Index < Function.Results.size(); ++Index)
      Text += exportedType(Function.Results[Index]) + " r" + std::to_string(Index) + ";";
    Text += "};\n";
  }
  const std::string Parameters =
      llvm::join(llvm::map_range(Function.Parameters, exportedType), ", ");
  return Text + "extern " + Result + " " + Function.Name + "(" +
         (Parameters.empty() ? "void" : Parameters) + ");\n";
}

std::map<std::string, std::string> exportFiles(const GoPackage &Package,
                                               const StringMap<std::string> &Preambles) {
  std::map<std::string, std::string> Files;
  std::string Includes;
  std::string Prototypes;
  for (const CgoFile &File : Package.CgoFiles) {
    if (!File.IsActive || File.Exports.empty())
      continue;
    Files[File.Path] = Preambles.at(File.Path);
    Includes += includeLine(File.Path);
    for (const ExportedFunction &Function : File.Exports)
      Prototypes += prototypeOf(Function);
  }
  Files[Package.Folder + "/_cgo_export.h"] =
      ("#pragma once\n" + ExportPrologue + Includes + GoTypesInC +
       "#ifdef __cplusplus\nextern \"C\" {\n#endif\n" + Prototypes +
       "#ifdef __cplusplus\n}\n#endif\n")
          .str();
  return Files;
}

} // namespace cgotidy
