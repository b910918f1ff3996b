// Follows sizes, offsets and members' addresses through C and C++; see facts/ValueFlow.h.
//
// The walk meets each expression before its parts. An expression whose form is known here *claims*
// the parts that it accounts for, and whatever the walk then meets unclaimed takes the form
// Unknown.
#pragma once

#include "checks/csource/TypeReader.h"

namespace cgotidy {

class ValueReader {
public:
  explicit ValueReader(TypeReader &Types) : Types(Types) {}

  /// Call this for every statement and expression, outermost first.
  void read(const clang::Stmt &Code);
  void readInitialValue(const clang::ValueDecl &Variable, const clang::Expr &Value);
  void readReturn(const clang::FunctionDecl &Function, const clang::Expr &Value);
  void readOverride(const clang::CXXMethodDecl &Method);
  /// Reads the value of the constant that Go calls `C.Name`.
  void readConstant(const std::string &Name, const clang::Expr &Value);
  /// Claims code that is not evaluated, so that it yields no steps.
  void ignore(const clang::Stmt &Code);

  /// Closes the unit's last section, and opens one for the helper's body, or for other code.
  void startSection(CUnit &Unit, SymbolName Helper = {});
  /// Gives the unit its Values, and closes its last section.
  void finish(CUnit &Unit) &&;

private:
  struct Operand {
    unsigned Node;
    Way How = {};
  };
  using Operands = SmallVector<Operand, 2>;
  struct Step {
    ValueStep Fact;
    clang::SourceLocation Where;
  };

  // In ValueForms.cpp.
  Operands valueOf(const clang::Expr &Value);
  /// Like valueOf(), for a value that is stored, passed or returned. An integer is one operand, so
  /// that the link can tell whether it holds a term or is a plain number.
  Operands wholeValueOf(const clang::Expr &Value);
  Operands valueForLibrary(const clang::Expr &Argument);
  Operands joined(const Operands &Values, const clang::Expr &Where);
  Operands addressOf(const clang::Expr &Object);
  Operands valueOfCast(const clang::CastExpr &Cast);
  Operands valueOfUnary(const clang::UnaryOperator &Operator);
  Operands valueOfBinary(const clang::BinaryOperator &Operator);
  Operands arithmetic(const clang::BinaryOperator &Operator, clang::BinaryOperatorKind Kind);
  Operands moved(const clang::Expr &Pointer, const clang::Expr &Distance, bool IsBack,
                 const clang::Expr &Where);
  Operands valueOfAddress(const clang::Expr &Number, const clang::Expr &Where);
  Operands offsetOf(const clang::OffsetOfExpr &Offset);
  void compare(Form What, const clang::Expr &Left, const clang::Expr &Right,
               const clang::Expr &Where, bool IsDistance = false);

  // In ValueReader.cpp.
  Operands valueOfCall(const clang::CallExpr &Call);
  void pass(ArrayRef<const clang::Expr *> Arguments, const clang::FunctionDecl *Callee,
            clang::QualType Type, const clang::Expr &Call);
  void readList(const clang::InitListExpr &Semantic);
  void readAddressTaken(const clang::FunctionDecl &Function, const clang::Expr &Where);
  void store(const Operands &Values, const clang::Expr &Target, const clang::Expr &Where);
  Operands heldBy(const clang::ValueDecl &Variable, bool IsReferent = false);
  unsigned slotOf(const clang::FunctionDecl &Function, int Slot, CallId Call = EveryCall,
                  bool IsReferent = false);
  unsigned placeFor(const Carrier &Place);
  Operands termFor(Term::Kind What, clang::QualType Type, unsigned Member = 0);
  Operands termFor(Term::Kind What, const clang::FieldDecl &Member);
  unsigned nodeFor(const Term &Value);
  void use(const Operands &Values, Form What, clang::SourceLocation Where, unsigned To = 0,
           std::array<uint64_t, 2> Numbers = {});
  /// The expression's value, or 0 if it is negative or not a constant.
  uint64_t constantIn(const clang::Expr &Value) const;
  bool mayHaveStride(ArrayRef<const clang::Expr *> Arguments, unsigned Slot) const;
  uint64_t countIn(const clang::Expr &Count, const clang::Expr &Address) const;

  TypeReader &Types;
  ValueGraph Graph;
  std::vector<Step> Steps;
  llvm::DenseSet<const clang::Stmt *> Claimed;
  /// The value of each call. An argument is asked for both its value and its address, so without
  /// this the work would double with each level of nested calls.
  llvm::DenseMap<const clang::Stmt *, Operands> Results;
  llvm::DenseMap<std::tuple<const clang::Decl *, int, unsigned, CallId>, unsigned> Declared;
  std::map<std::tuple<std::string, int, CarrierKind>, unsigned> Pools;
  llvm::DenseMap<std::tuple<Term::Kind, const CType *, unsigned>, unsigned> TermNodes;
  llvm::DenseMap<unsigned, Term> Offsets;
  llvm::DenseSet<std::tuple<unsigned, unsigned, unsigned, uint64_t, uint64_t>> Known;
};

} // namespace cgotidy
