#include "checks/csource/FunctionReader.h"

#include "checks/csource/Expressions.h"
#include "checks/text/Words.h"

#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cgotidy {

using namespace clang;

static bool pointsToConst(QualType Type) {
  return Type->isPointerType() && Type->getPointeeType().isConstQualified();
}

/// Whether a parameter takes a destructor, as in `sqlite3_bind_text(statement, 1, text, -1, free)`.
static bool isDestructor(QualType Type) {
  const auto *Function =
      Type->isFunctionPointerType() ? Type->getPointeeType()->getAs<FunctionProtoType>() : nullptr;
  return Function && Function->getReturnType()->isVoidType() && Function->getNumParams() > 0 &&
         Function->getParamType(0)->isVoidPointerType();
}

/// A library that is given a table of callbacks most often holds on to it.
static bool pointsToCallbacks(QualType Type) {
  const RecordDecl *Record = Type->getPointeeType()->getAsRecordDecl();
  return Record && llvm::any_of(Record->fields(), [](const FieldDecl *Field) {
           return Field->getType()->isFunctionPointerType();
         });
}

/// Whether a function's name says that it keeps or frees its argument, as `g_intern_static_string`
/// and `cJSON_CreateStringReference` do.
static bool isNamedForKeeping(StringRef Name) {
  return hasWord(Name, {"static", "take", "adopt", "nocopy", "borrowed", "reference", "free"});
}

KnownCustody declaredCustody(const FunctionDecl *Function, const FunctionProtoType *Type,
                             unsigned Argument) {
  const StringRef Name = Function && Function->getIdentifier() ? Function->getName() : "";
  if (const std::optional<KnownCustody> Known = custodyInLibc(Name, Argument);
      Known && !Function->isTemplateInstantiation() &&
      (Function->getBuiltinID() != 0 ||
       Function->getASTContext().getSourceManager().isInSystemHeader(
           Function->getCanonicalDecl()->getLocation())))
    return *Known;
  if (!Type || Argument >= Type->getNumParams() || !pointsToConst(Type->getParamType(Argument)) ||
      pointsToCallbacks(Type->getParamType(Argument)) ||
      llvm::any_of(Type->param_types(), isDestructor) || isNamedForKeeping(Name))
    return {};
  // A `const void *` beside a callback is user data, which is kept until the callback is called.
  const bool IsUserData = Type->getParamType(Argument)->isVoidPointerType() &&
                          llvm::any_of(Type->param_types(), [](QualType Parameter) {
                            return Parameter->isFunctionPointerType();
                          });
  return {IsUserData ? Custody::Taken : Custody::Presumed};
}

void FunctionReader::readAll(ArrayRef<Decl *> TopLevel) {
  for (const Decl *Declaration : TopLevel) {
    if (const auto *Block = dyn_cast<LinkageSpecDecl>(Declaration))
      readAll(llvm::to_vector(Block->decls()));
    else if (const auto *Function = dyn_cast<FunctionDecl>(Declaration);
             Function && Function->doesThisDeclarationHaveABody() && Function->isExternC() &&
             Function->isExternallyVisible())
      read(*Function);
  }
}

const CFunction &FunctionReader::read(const FunctionDecl &Function) {
  if (const CFunction *Known = Read.lookup(Function.getCanonicalDecl()))
    return *Known;
  const auto [Entry, IsNew] = Unit.Functions.try_emplace(symbolOf(Function, Places).Name);
  CFunction &Facts = Entry->second;
  Read[Function.getCanonicalDecl()] = &Facts;
  // Overloads share a name, so nothing is known of any.
  if (!IsNew)
    return Facts = {};

  Facts.ReturnsConst = pointsToConst(Function.getReturnType());
  Facts.Where = Places.locate(Function.getLocation());
  // Each call that is followed takes room on the stack.
  constexpr unsigned MaxDepth = 24;
  const FunctionDecl *Definition = nullptr;
  const Stmt *Body = Function.getBody(Definition);
  const StringRef Name = Entry->first();
  const auto IsBroken = [&](const BodyError &Fault) { return Fault.Function == Name; };
  if (Body && (Depth == MaxDepth || llvm::any_of(Unit.BodyErrors, IsBroken)))
    return Facts;
  // After a missing header, Clang drops the statements that it cannot read, and says nothing.
  if (!Body || Definition->isWeak() ||
      Function.getASTContext().getDiagnostics().hasFatalErrorOccurred()) {
    for (unsigned Index = 0; Index < Function.getNumParams(); ++Index)
      Facts.Pointers.push_back(
          {declaredCustody(&Function, Function.getType()->getAs<FunctionProtoType>(), Index), {}});
    return Facts;
  }
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  Facts.Where = Places.locate(Definition->getLocation());
  Facts.End = Places.locate(Body->getEndLoc()).Offset + 1;
  Facts.Pointers = readPointerUses(*Definition, *this);
  Facts.Numbers = readNumberUses(*Definition, *this);
  return Facts;
}

} // namespace cgotidy
