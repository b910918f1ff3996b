#include "checks/csource/UnitReader.h"

#include "checks/csource/Expressions.h"

#include "clang/AST/DeclTemplate.h"

namespace cgotidy {

using namespace clang;

namespace {

bool isNotInstantiated(const Decl *Member) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Member);
  return isa<FunctionTemplateDecl>(Member) ||
         (Method && Method->isUserProvided() && Method->isTemplateInstantiation() &&
          !Method->hasBody());
}

/// What a specialisation's arguments are made of, at any depth.
class TemplateArguments {
public:
  explicit TemplateArguments(Locator &Places) : Places(Places) {}

  void add(ArrayRef<TemplateArgument> Arguments) {
    for (const TemplateArgument &Argument : Arguments)
      if (Argument.getKind() == TemplateArgument::Pack)
        add(Argument.pack_elements());
      else if (Argument.getKind() == TemplateArgument::Type)
        add(Argument.getAsType());
  }

  void add(QualType Type) {
    while (!Type->getPointeeType().isNull())
      Type = Type->getPointeeType();
    const CXXRecordDecl *Record = Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (!Record || !Visited.insert(Record).second)
      return;
    if (Record->isLambda())
      HasUnreadMember |= Record->isGenericLambda();
    if (!Record->isLambda() && Record->hasDefinition() &&
        Places.isInProject(Record->getDefinition()->getLocation())) {
      OwnRecords.push_back(Record);
      HasUnreadMember |= llvm::any_of(Record->getDefinition()->decls(), isNotInstantiated);
    }
    if (const auto *Specialised = dyn_cast<ClassTemplateSpecializationDecl>(Record))
      add(Specialised->getTemplateArgs().asArray());
  }

  void escape(const Note &Why, TypeReader &Types, CUnit &Unit) const {
    for (const CXXRecordDecl *Record : OwnRecords)
      Unit.OrderUses.push_back({OrderUse::Kind::Escape, Types.read(*Record)->Id, Why});
  }

  /// An argument has code that only the template's unread body would instantiate, such as a generic
  /// lambda or a method template. That code is not read either.
  bool HasUnreadMember = false;

private:
  Locator &Places;
  std::vector<const CXXRecordDecl *> OwnRecords;
  llvm::DenseSet<const CXXRecordDecl *> Visited;
};

/// Whether the class has only constructors that are in sight and take no untyped address.
bool hasTypedConstructors(const TemplateArgument &Built) {
  const CXXRecordDecl *Class =
      Built.getKind() == TemplateArgument::Type ? Built.getAsType()->getAsCXXRecordDecl() : nullptr;
  if (!Class || !Class->hasDefinition() || Class->isAggregate() || Class->isInStdNamespace() ||
      Class->hasInheritedConstructor())
    return false;
  return llvm::all_of(Class->ctors(), [](const CXXConstructorDecl *Constructor) {
    return !Constructor->isVariadic() &&
           (!Constructor->isUserProvided() || Constructor->isDefined()) &&
           llvm::none_of(Constructor->parameters(), [](const ParmVarDecl *Parameter) {
             return isCarrier(Parameter->getType().getNonReferenceType());
           });
  });
}

/// Whether the function forwards its arguments to such a constructor, as `make_unique<engine>(…)`
/// and `vector<engine>::emplace_back(…)` may.
bool callsConstructorInSight(const FunctionDecl &Function) {
  const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(Function.getDeclContext());
  if (Class && !llvm::is_contained({"vector", "deque", "list", "optional"}, Class->getName()))
    return false;
  return (Class || (Function.getIdentifier() &&
                    llvm::is_contained({"make_shared", "make_unique"}, Function.getName()))) &&
         hasTypedConstructors(Class ? Class->getTemplateArgs()[0]
                                    : Function.getTemplateSpecializationArgs()->get(0));
}

bool isWholeStruct(const TemplateArgument &Value) {
  return Value.getKind() == TemplateArgument::Type &&
         Value.getAsType().getNonReferenceType()->isRecordType();
}

/// Whether these are a map's key and its value, and each struct among them is given whole.
bool areKeyAndValue(ArrayRef<TemplateArgument> Given, const FunctionDecl &Function) {
  const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(Function.getDeclContext());
  if (!Class || !Class->getName().ends_with("map") || Given.size() != 2 ||
      !Function.getIdentifier() || Function.getName() != "emplace")
    return false;
  return llvm::all_of(llvm::zip(Given, Class->getTemplateArgs().asArray()), [](const auto &Both) {
    const auto &[Value, Held] = Both;
    const CXXRecordDecl *Record = Held.getAsType()->getAsCXXRecordDecl();
    return !Record || Record->getName() == "basic_string" ||
           Value.getAsType().getNonReferenceType()->getAsCXXRecordDecl() == Record;
  });
}

/// As in `emplace_back(1, 2, 3)`, values that are forwarded may become a struct's members.
bool forwardsValues(const FunctionDecl &Function) {
  return llvm::any_of(
      Function.getTemplateSpecializationArgs()->asArray(), [&](const TemplateArgument &Argument) {
        return Argument.getKind() == TemplateArgument::Pack && Argument.pack_size() > 0 &&
               (Argument.pack_size() > 1 ? !areKeyAndValue(Argument.pack_elements(), Function)
                                         : !isWholeStruct(Argument.pack_elements().front()));
      });
}

bool isUntyped(const TemplateArgument &Argument) {
  if (Argument.getKind() == TemplateArgument::Pack)
    return llvm::any_of(Argument.pack_elements(), isUntyped);
  return Argument.getKind() == TemplateArgument::Type && isCarrier(Argument.getAsType());
}

/// Whether the function belongs to a template over void, such as `std::shared_ptr<void>`, or over a
/// `void *`.
bool forgetsType(const FunctionDecl &Function) {
  const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(Function.getDeclContext());
  if (!Class || Class->getTemplateArgs().size() == 0)
    return false;
  const TemplateArgument &First = Class->getTemplateArgs()[0];
  return (First.getKind() == TemplateArgument::Type && First.getAsType()->isVoidType()) ||
         (isa<CXXConstructorDecl>(Function) && Function.getTemplateSpecializationArgs() &&
          llvm::any_of(Class->getTemplateArgs().asArray(), isUntyped));
}

/// How `std::atomic<rec>` is done, and whether it needs a library, depends on the struct's size.
bool isOfAtomicStruct(const FunctionDecl &Function) {
  const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(Function.getDeclContext());
  return Class && Class->getName().starts_with("atomic") && Class->getTemplateArgs().size() == 1 &&
         isWholeStruct(Class->getTemplateArgs()[0]);
}

/// The standard containers and algorithms copy, compare and move whole values.
bool treatsValuesAsWholes(const FunctionDecl &Function) {
  static const StringSet<> Algorithms = {
      "accumulate",   "addressof",
      "advance",      "all_of",
      "any_of",       "back_inserter",
      "begin",        "binary_search",
      "cbegin",       "cend",
      "copy",         "copy_if",
      "copy_n",       "count",
      "count_if",     "data",
      "distance",     "empty",
      "end",          "equal",
      "equal_range",  "erase_if",
      "exchange",     "fill",
      "fill_n",       "find",
      "find_if",      "find_if_not",
      "for_each",     "forward",
      "get",          "is_sorted",
      "lower_bound",  "make_heap",
      "make_pair",    "make_shared",
      "make_unique",  "max",
      "max_element",  "min",
      "min_element",  "minmax_element",
      "move",         "next",
      "none_of",      "nth_element",
      "partial_sort", "partition",
      "pop_heap",     "prev",
      "push_heap",    "remove",
      "remove_if",    "reverse",
      "rotate",       "size",
      "sort",         "stable_partition",
      "stable_sort",  "swap",
      "transform",    "unique",
      "upper_bound",
  };
  if (!isInStandardLibrary(Function) ||
      (Function.getTemplateSpecializationArgs() && forwardsValues(Function) &&
       !callsConstructorInSight(Function)))
    return false;
  if (!Function.getIdentifier())
    return true;
  return isa<CXXMethodDecl>(Function) ? Function.getName() != "size_bytes"
                                      : Algorithms.contains(Function.getName());
}

} // namespace

bool isInStandardLibrary(const DeclContext &Code) {
  const NamespaceDecl *Outermost = nullptr;
  for (const DeclContext *Scope = &Code; Scope; Scope = Scope->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
      Outermost = Namespace;
  return Outermost && llvm::is_contained({"std", "__gnu_cxx"}, Outermost->getName());
}

void readTemplateUse(const FunctionDecl &Used, SourceLocation Where, TypeReader &Types,
                     CUnit &Unit) {
  if (Types.places().isInProject(Used.getLocation()))
    return;
  TemplateArguments Arguments(Types.places());
  if (const TemplateArgumentList *Own = Used.getTemplateSpecializationArgs())
    Arguments.add(Own->asArray());
  for (const DeclContext *Scope = Used.getDeclContext(); Scope; Scope = Scope->getParent())
    if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(Scope))
      Arguments.add(Class->getTemplateArgs().asArray());
  if (treatsValuesAsWholes(Used) && !Arguments.HasUnreadMember && !forgetsType(Used) &&
      !isOfAtomicStruct(Used))
    return;
  Arguments.escape(
      {Types.places().locate(Where),
       "it goes to the template '" + Used.getNameAsString() + "' here, whose code is not read"},
      Types, Unit);
}

void doubtArguments(ArrayRef<TemplateArgument> Given, const Note &Why, TypeReader &Types,
                    CUnit &Unit) {
  TemplateArguments Arguments(Types.places());
  Arguments.add(Given);
  Arguments.escape(Why, Types, Unit);
}

} // namespace cgotidy
