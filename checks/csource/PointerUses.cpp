// Follows each pointer parameter through a function's body. Each expression is visited with its
// *sink*, the place that its value goes to, which leaves each variable with a list of sinks. Any
// construct that is not recognised here counts as keeping the pointer.

#include "checks/csource/Expressions.h"
#include "checks/csource/FunctionReader.h"

#include "clang/AST/Attr.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/SetVector.h"

namespace cgotidy {
namespace {

using namespace clang;

struct PointerSink {
  enum class Kind : uint8_t { Dropped, Presumed, Taken, Returned, Variable, Call };

  Kind What = Kind::Dropped;
  const VarDecl *Variable = nullptr;
  const FunctionDecl *Callee = nullptr;
  unsigned Argument = 0;
  bool ResultEscapes = false;
};

bool isLikePrintf(const FunctionDecl &Function) {
  const auto *Format = Function.getAttr<FormatAttr>();
  return Format && Format->getType()->getName().contains("printf");
}

bool namesLastingVariable(const Stmt &Code) {
  const auto *Name = dyn_cast<DeclRefExpr>(&Code);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return (Variable && Variable->hasGlobalStorage()) ||
         llvm::any_of(Code.children(),
                      [](const Stmt *Part) { return Part && namesLastingVariable(*Part); });
}

/// Whether a format has the call write an address into memory, from where it can be read back.
bool keepsAddressAsText(const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  const StringRef Name = Callee && Callee->getIdentifier() ? Callee->getName() : "";
  return (Name.contains("sprintf") || Name.contains("snprintf")) &&
         llvm::any_of(Call.arguments(), [](const Expr *Argument) {
           const auto *Format = dyn_cast<clang::StringLiteral>(Argument->IgnoreParenImpCasts());
           return Format && Format->getBytes().contains("%p");
         });
}

class PointerFollower {
public:
  explicit PointerFollower(const Stmt &Body) { statement(Body); }

  PointerUse useOf(const ParmVarDecl &Parameter, FunctionReader &Callees) const {
    PointerUse Use{{Custody::Borrowed}, {}};
    llvm::SmallSetVector<const VarDecl *, 4> Holders;
    Holders.insert(&Parameter);
    SmallVector<const PointerSink *> Calls;
    for (size_t Next = 0; Next < Holders.size(); ++Next) {
      const auto Found = Sinks.find(Holders[Next]);
      if (Found == Sinks.end())
        continue;
      for (const PointerSink &To : Found->second) {
        if (To.What == Kind::Taken)
          return {};
        if (To.What == Kind::Presumed)
          Use.Own.Kind = Custody::Presumed;
        if (To.What == Kind::Variable)
          Holders.insert(To.Variable);
        if (To.What == Kind::Call)
          Calls.push_back(&To);
        Use.Own.IsReturned |= To.What == Kind::Returned;
      }
    }
    for (const PointerSink *To : Calls) {
      Callees.read(*To->Callee);
      Use.Calls.push_back(
          {symbolOf(*To->Callee, Callees.places()), To->Argument, To->ResultEscapes});
    }
    return Use;
  }

private:
  using Kind = PointerSink::Kind;
  static constexpr PointerSink Dropped{Kind::Dropped};
  static constexpr PointerSink Taken{Kind::Taken};

  /// Whether a variable is a scalar that holds its own value, and only while the function runs.
  static bool isPlainLocal(const VarDecl *Variable) {
    return Variable && Variable->hasLocalStorage() && Variable->getType()->isScalarType() &&
           !Variable->hasAttr<CleanupAttr>();
  }

  static const VarDecl *localNamed(const Expr &Place) {
    // In C++, `++p` is the variable itself.
    if (const auto *Step = dyn_cast<UnaryOperator>(Place.IgnoreParens());
        Step && Step->isPrefix() && Step->isIncrementDecrementOp())
      return localNamed(*Step->getSubExpr());
    const auto *Name = dyn_cast<DeclRefExpr>(Place.IgnoreParens());
    const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    return isPlainLocal(Variable) ? Variable : nullptr;
  }

  void send(const VarDecl *From, const PointerSink &To) {
    if (From && To.What != Kind::Dropped)
      Sinks[From].push_back(To);
  }

  void statement(const Stmt &Code) {
    if (const auto *Value = dyn_cast<Expr>(&Code))
      return value(*Value, Dropped);
    if (const auto *Return = dyn_cast<ReturnStmt>(&Code); Return && Return->getRetValue())
      return value(*Return->getRetValue(), {Kind::Returned});
    if (isa<AsmStmt, CapturedStmt>(Code))
      return takeAll(Code);
    if (const auto *Declarations = dyn_cast<DeclStmt>(&Code)) {
      for (const Decl *Declared : Declarations->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(Declared); Variable && Variable->hasInit())
          value(*Variable->getInit(),
                isPlainLocal(Variable) ? PointerSink{Kind::Variable, Variable} : Taken);
      return;
    }
    for (const Stmt *Part : Code.children())
      if (Part)
        statement(*Part);
  }

  void takeAll(const Stmt &Code) {
    if (readsAsText(Code))
      return;
    if (const auto *Name = dyn_cast<DeclRefExpr>(&Code))
      send(localNamed(*Name), Taken);
    if (const auto *Block = dyn_cast<BlockExpr>(&Code))
      for (const BlockDecl::Capture &Captured : Block->getBlockDecl()->captures())
        send(Captured.getVariable(), Taken);
    if (const auto *Shared = dyn_cast<OpaqueValueExpr>(&Code); Shared && Shared->getSourceExpr())
      takeAll(*Shared->getSourceExpr());
    for (const Stmt *Part : Code.children())
      if (Part)
        takeAll(*Part);
  }

  void value(const Expr &Written, const PointerSink &To) {
    const Expr &Value = *Written.IgnoreParens();
    if (const auto *Cast = dyn_cast<CastExpr>(&Value))
      return conversion(*Cast, To);
    if (const auto *Operator = dyn_cast<BinaryOperator>(&Value))
      return binary(*Operator, To);
    if (const auto *Operator = dyn_cast<UnaryOperator>(&Value); Operator && Value.isPRValue())
      return unary(*Operator, To);
    if (const auto *Call = dyn_cast<CallExpr>(&Value))
      return call(*Call, To);
    if (const auto *Choice = dyn_cast<ConditionalOperator>(&Value); Choice && Value.isPRValue()) {
      value(*Choice->getCond(), Dropped);
      value(*Choice->getTrueExpr(), To);
      return value(*Choice->getFalseExpr(), To);
    }
    if (const auto *Block = dyn_cast<StmtExpr>(&Value); Block && To.What == Kind::Dropped)
      return statement(*Block->getSubStmt());
    if (const auto *Whole = dyn_cast<FullExpr>(&Value))
      return value(*Whole->getSubExpr(), To);
    if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(&Value))
      return value(*Temporary->getSubExpr(), To);
    if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(&Value))
      return value(*Temporary->getSubExpr(), Taken);
    if (Value.isGLValue())
      place(Value, To);
    else if (!isa<UnaryExprOrTypeTraitExpr>(Value))
      takeAll(Value);
  }

  /// Visits an lvalue. To is where its address goes.
  void place(const Expr &Written, const PointerSink &To) {
    const Expr &Place = *Written.IgnoreParens();
    const auto *Operator = dyn_cast<UnaryOperator>(&Place);
    if (Operator && Operator->getOpcode() == UO_Deref)
      return value(*Operator->getSubExpr(), To);
    if (Operator && Operator->isIncrementDecrementOp())
      return place(*Operator->getSubExpr(), To);
    if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&Place)) {
      value(*Element->getIdx(), Dropped);
      return value(*Element->getBase(), To);
    }
    if (const auto *Member = dyn_cast<MemberExpr>(&Place))
      return value(*Member->getBase(), To);
    if (!isa<DeclRefExpr>(Place) || To.What != Kind::Dropped)
      takeAll(Place);
  }

  void conversion(const CastExpr &Cast, const PointerSink &To) {
    const Expr &Operand = *Cast.getSubExpr();
    switch (Cast.getCastKind()) {
    case CK_LValueToRValue:
      send(localNamed(Operand), To);
      return place(Operand, Dropped);
    case CK_PointerToBoolean:
    case CK_ToVoid:
      return value(Operand, Dropped);
    default:
      return value(Operand, To);
    }
  }

  void unary(const UnaryOperator &Operator, const PointerSink &To) {
    const Expr &Operand = *Operator.getSubExpr();
    // Even a function that only borrows the variable may copy the pointer in it, as `write` does.
    if (Operator.getOpcode() == UO_AddrOf)
      send(localNamed(Operand), Taken);
    if (!Operator.isIncrementDecrementOp())
      return value(Operand, Operator.getOpcode() == UO_LNot ? Dropped : To);
    send(localNamed(Operand), To);
    place(Operand, Dropped);
  }

  void binary(const BinaryOperator &Operator, const PointerSink &To) {
    const Expr &Left = *Operator.getLHS();
    const Expr &Right = *Operator.getRHS();
    if (Operator.isAssignmentOp()) {
      const VarDecl *Variable = localNamed(Left);
      send(Variable, To);
      place(Left, Dropped);
      return value(Right, Variable ? PointerSink{Kind::Variable, Variable} : Taken);
    }
    // With the distance from a lasting address, the pointer can be made again later.
    const bool IsDistance = Operator.getOpcode() == BO_Sub && Right.getType()->isPointerType() &&
                            !namesLastingVariable(Operator);
    const bool IsNumber = IsDistance || Operator.isComparisonOp() || Operator.isLogicalOp();
    value(Left, IsNumber || Operator.isCommaOp() ? Dropped : To);
    value(Right, IsNumber ? Dropped : To);
  }

  /// A std::string copies the text that it is given. The standard library's free operators, which
  /// compare, join and print, keep none either.
  static bool keepsNoText(const FunctionDecl *Function) {
    if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Function))
      return Method->getParent()->isInStdNamespace() &&
             Method->getParent()->getName() == "basic_string";
    return Function && Function->isOverloadedOperator() && Function->isInStdNamespace();
  }

  /// If the code is a call of such a function, visits its operands and returns true.
  bool readsAsText(const Stmt &Code) {
    const auto *Made = dyn_cast<CXXConstructExpr>(&Code);
    const auto *Call = dyn_cast<CallExpr>(&Code);
    if (!keepsNoText(Made ? Made->getConstructor() : Call ? Call->getDirectCallee() : nullptr))
      return false;
    // An operand that is a class, such as a view, may have been made from the pointer and live on.
    for (const Stmt *Operand : Code.children())
      value(*cast<Expr>(Operand),
            cast<Expr>(Operand)->getType()->isPointerType() ? Dropped : Taken);
    return true;
  }

  void call(const CallExpr &Call, const PointerSink &To) {
    const FunctionDecl *Callee = Call.getDirectCallee();
    if (isa<CXXOperatorCallExpr>(Call) || isa_and_nonnull<CXXMethodDecl>(Callee))
      return takeAll(Call);
    value(*Call.getCallee(), Dropped);
    const QualType Pointee = Call.getCallee()->getType()->getPointeeType();
    const auto *Type = Pointee.isNull() ? nullptr : Pointee->getAs<FunctionProtoType>();
    for (unsigned Index = 0; Index < Call.getNumArgs(); ++Index) {
      const Expr &Argument = *Call.getArg(Index);
      if (!Argument.getType()->isPointerType()) {
        value(Argument, Taken);
        continue;
      }
      const KnownCustody Declared = declaredCustody(Callee, Type, Index);
      if (Declared.Kind == Custody::Borrowed && !keepsAddressAsText(Call))
        value(Argument, Declared.IsReturned ? To : Dropped);
      else if (keepsAddressAsText(Call) ||
               (Callee && Index >= Callee->getNumParams() && isLikePrintf(*Callee)))
        value(Argument, {Kind::Presumed});
      else if (Callee)
        value(Argument, {Kind::Call, nullptr, Callee, Index, To.What != Kind::Dropped});
      else
        value(Argument, {Declared.Kind == Custody::Presumed ? Kind::Presumed : Kind::Taken});
    }
  }

  llvm::DenseMap<const VarDecl *, SmallVector<PointerSink, 2>> Sinks;
};

} // namespace

std::vector<PointerUse> readPointerUses(const FunctionDecl &Function, FunctionReader &Callees) {
  std::vector<PointerUse> Uses(Function.getNumParams());
  // A coroutine's parameters live on after the call returns.
  if (isa<CoroutineBodyStmt>(Function.getBody()))
    return Uses;
  std::optional<PointerFollower> Follower;
  for (const auto &[Use, Parameter] : llvm::zip_equal(Uses, Function.parameters())) {
    if (!Parameter->getType()->isPointerType())
      continue;
    if (!Follower)
      Follower.emplace(*Function.getBody());
    Use = Follower->useOf(*Parameter, Callees);
  }
  return Uses;
}

} // namespace cgotidy
