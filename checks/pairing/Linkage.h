// Joins the names in units and packages into symbols, as a linker would.
//
// Code has a *home*: its Go package or, for a C file outside any, itself. A static symbol belongs
// to its file. Any other gets its body from its own home, or else from the homes that are linked
// with it. Homes that imports, symbols or a C file's includes connect make up a *program*, and
// nothing in one program bears on another.

#pragma once

#include "checks/pairing/Snapshot.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/IntEqClasses.h"
#include <deque>
#include <set>

namespace cgotidy {

struct LinkedSymbol {
  SymbolName Named;
  /// Set if this build's C has the symbol's body.
  const CompiledUnit *BodyUnit = nullptr;
  const Location *Body = nullptr;
  /// The file that declares the symbol. A header of the project is preferred to any other file.
  StringRef DeclaredIn = "";
  bool IsExportedByGo = false;
  bool IsDefinedInOtherBuild = false;
  /// It is overridden or overloaded, so a call may end up in another home than one with a body.
  bool HasSeveralBodies = false;
  /// It is overloaded, and one of the overloads in use has no body in any unit.
  bool LacksOverload = false;
  /// The symbol is used by Go, or by a unit that does not define it.
  bool IsUsed = false;
  /// The function has a `void *` parameter or is a template, which hides the type that it is given.
  bool TakesUntyped = false;
  /// How many homes use or define it.
  unsigned HomeCount = 0;

  bool hasBody() const { return (Body && !LacksOverload) || IsExportedByGo; }
};

class Linkage {
public:
  using Home = unsigned;
  using Program = unsigned;

  Linkage(const TargetSnapshot &Snapshot, const SourceFiles &Files);

  Home homeOf(const CompiledUnit &Unit) const { return Homes[&Unit - Snapshot.C.Units.data()]; }
  Home homeOf(StringRef GoFile) const;
  bool isPackage(Home Code) const { return Code < Graph.folders().size(); }
  Program programOf(Home Code) const { return Programs[Code]; }
  /// Whether the two files are in one program. One that was not read may be in any.
  bool mayMeet(StringRef File, StringRef Other) const;

  const LinkedSymbol &resolve(const SymbolName &Named, Home User) const;
  /// Every symbol that a word in text which was not compiled may mean.
  std::vector<const LinkedSymbol *> symbolsNamed(StringRef Name, StringRef File) const;

  /// Whether C that this build leaves out defines the symbol, or may do so.
  bool hasBodyInOtherBuild(const LinkedSymbol &Symbol) const;
  /// Whether other tags or macros could leave its body out.
  bool hasConditionalBody(const LinkedSymbol &Symbol) const;
  /// Whether a build that includes this Go file could leave the symbol's body out.
  bool mayLackBodyWith(const LinkedSymbol &Symbol, StringRef GoFile) const;
  /// Whether a file that this build has is in every other build of its package too.
  bool isInEveryBuild(StringRef File) const { return conditionsOf(File).Constraints.empty(); }
  bool isExportWithoutCaller(const LinkedSymbol &Symbol) const;
  /// Whether its body, and for a function that Go exports a caller too, are in sight.
  bool isRead(const LinkedSymbol &Symbol) const {
    return Symbol.hasBody() && !isExportWithoutCaller(Symbol);
  }
  /// Whether a pointer to this type of function could lead to the program's own code only.
  bool hasTargetInSight(StringRef FunctionType, Program Caller) const;
  /// Whether the program may keep the text that a call in this home formats, or get it back.
  bool mayKeepText(const Carrier &Slot, Home In) const;

private:
  /// What one home says of a name.
  struct Mention {
    Home In = 0;
    LinkedSymbol Own;
    const LinkedSymbol *Linked = nullptr;

    bool mayDefine() const { return Own.hasBody() || Own.IsDefinedInOtherBuild; }
  };
  using Mentions = SmallVector<Mention, 1>;

  LinkedSymbol &mention(const SymbolName &Named, Home In);
  void addUnit(const CompiledUnit &Unit);
  bool hasFurtherBody(const SymbolName &Named, const CompiledUnit &User) const;
  void addPackage(const GoPackage &Package);
  void joinBySharedFiles();
  llvm::DenseMap<Program, unsigned> findTextReaders() const;
  bool areLinked(Home One, Home Other);
  llvm::IntEqClasses joinToBodies(const Mentions &Namesakes);
  void settle(Mentions &Namesakes, llvm::IntEqClasses Same);
  SmallVector<Program, 1> programsOf(StringRef File) const;
  bool isInUnreadFile(const LinkedSymbol &Symbol) const;
  /// What a file, or a part of it, depends on to be compiled.
  struct Conditions {
    /// All of these must hold for Go to build the file: `linux`, `!static`, `a || b`.
    std::set<std::string> Constraints;
    /// What lies under an #if, an include guard aside.
    std::vector<Range> Branches;
  };
  const Conditions &conditionsOf(StringRef File) const;
  bool mayLackBody(const LinkedSymbol &Symbol, const std::set<std::string> &Given) const;

  const TargetSnapshot &Snapshot;
  const ImportGraph &Graph;
  const SourceFiles &Files;
  /// The home of each unit. A package's home is its number in the import graph.
  std::vector<Home> Homes;
  llvm::IntEqClasses Programs;
  /// For each of the project's C files, the homes that read it.
  StringMap<SmallVector<Home, 1>> Readers;
  llvm::DenseMap<Home, FolderSet> Importers;
  llvm::DenseSet<std::pair<Program, StringRef>> AddressedTypes, CastTypes;

  // A name that nothing declares gets its symbol when it is first asked for.
  mutable StringMap<Mentions> ByName;
  mutable std::deque<LinkedSymbol> Symbols;
  mutable StringMap<std::vector<std::pair<const CompiledUnit *, const Location *>>> Bodies;
  mutable std::optional<StringSet<>> WordsInUnreadFiles;
  mutable std::optional<llvm::DenseMap<Program, unsigned>> ReadersOfText;
  mutable StringMap<Conditions> ConditionsByFile;
};

/// `name` of C++'s `scope::name`.
StringRef unqualified(StringRef Symbol);

} // namespace cgotidy
