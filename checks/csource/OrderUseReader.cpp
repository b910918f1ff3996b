#include "checks/csource/OrderUseReader.h"

#include "checks/csource/Expressions.h"

namespace cgotidy {

using namespace clang;

static constexpr llvm::StringLiteral RangeOfMembers =
    "a range of its members is used as one block here";
static constexpr llvm::StringLiteral StepsBetweenMembers =
    "code steps from one of its members to another here";

/// The member in `&s->member`, or in `s->member` when that is an array.
static const FieldDecl *addressedField(const Expr &Pointer) {
  const Expr *Operand = Pointer.IgnoreParenCasts();
  if (const auto *Address = dyn_cast<UnaryOperator>(Operand);
      Address && Address->getOpcode() == UO_AddrOf)
    Operand = Address->getSubExpr()->IgnoreParens();
  else if (!Operand->getType()->isArrayType())
    return nullptr;
  const auto *Member = dyn_cast<MemberExpr>(Operand);
  return Member && !Member->isTypeDependent() ? dyn_cast<FieldDecl>(Member->getMemberDecl())
                                              : nullptr;
}

static QualType ownerOf(const FieldDecl &Field, const ASTContext &Context) {
  return Context.getTypeDeclType(static_cast<const TypeDecl *>(Field.getParent()));
}

static bool isFlexibleTail(const FieldDecl &Field, const ASTContext &Context) {
  const ConstantArrayType *Sized = Context.getAsConstantArrayType(Field.getType());
  const bool IsLast = llvm::range_size(Field.getParent()->fields()) == Field.getFieldIndex() + 1;
  return IsLast && (Field.getType()->isIncompleteArrayType() || (Sized && Sized->getSize().ule(1)));
}

static bool isOffsetOfTail(const OffsetOfExpr &Offset, const ASTContext &Context) {
  const OffsetOfNode &First = Offset.getComponent(0);
  return First.getKind() == OffsetOfNode::Field && isFlexibleTail(*First.getField(), Context);
}

static uint64_t sizeOf(QualType Type, const ASTContext &Context) {
  const bool IsSized =
      !Type->isDependentType() && !Type->isIncompleteType() && !Type->containsErrors();
  return IsSized ? Context.getTypeSizeInChars(Type).getQuantity() : 0;
}

void OrderUseReader::forbid(QualType Type, SourceLocation Where, StringRef Why) {
  const RecordDecl *Record = Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  if (const CType *Struct = Record ? Types.read(*Record) : nullptr; Struct && Struct->isRecord())
    Unit.OrderUses.push_back(
        {OrderUse::Kind::Whole, Struct->Id, 0, {Types.places().locate(Where), Why.str()}});
}

void OrderUseReader::readAddress(const UnaryOperator &Address, ArrayRef<const Stmt *> Parents) {
  const FieldDecl *Field = addressedField(Address);
  const ASTContext &Context = Types.context();
  if (!Field || Field->getParent()->isUnion() || isFlexibleTail(*Field, Context))
    return;

  const Stmt *Child = &Address;
  for (; !Parents.empty() && isa<ParenExpr, CastExpr>(Parents.back());
       Parents = Parents.drop_back()) {
    Child = Parents.back();
    const QualType Type = cast<Expr>(Child)->getType();
    const bool IsOwner =
        Type->isPointerType() && Type->getPointeeType()->getAsRecordDecl() == Field->getParent();
    if (Type->isPointerType() && !IsOwner &&
        sizeOf(Type->getPointeeType(), Context) > sizeOf(Field->getType(), Context))
      return forbid(ownerOf(*Field, Context), Address.getExprLoc(), RangeOfMembers);
  }

  const Stmt *Parent = Parents.empty() ? nullptr : Parents.back();
  const auto *Sum = dyn_cast_or_null<BinaryOperator>(Parent);
  const bool IsStepped = isa_and_nonnull<ArraySubscriptExpr>(Parent) ||
                         (Sum && Sum->isAdditiveOp() && !findOffsetOf(*Sum));
  // `(char *)&s->member - (char *)s` is offsetof spelled out.
  const bool IsOwnOffset = Sum && Sum->getRHS()->getType()->isPointerType() &&
                           Sum->getLHS() == Child && !addressedField(*Sum->getRHS());
  if (IsStepped && !IsOwnOffset)
    return forbid(ownerOf(*Field, Context), Address.getExprLoc(), StepsBetweenMembers);
  if (const CType *Owner = Types.read(*Field->getParent()); Owner->isRecord())
    Unit.OrderUses.push_back({OrderUse::Kind::Run,
                              Owner->Id,
                              Field->getFieldIndex(),
                              {Types.places().locate(Address.getExprLoc()), ""}});
}

void OrderUseReader::readByteCount(const CallExpr &Call, const Expr &Pointer, const Expr &Count) {
  const ASTContext &Context = Types.context();
  if (const OffsetOfExpr *Offset = findOffsetOf(Count); Offset && !isOffsetOfTail(*Offset, Context))
    forbid(Offset->getTypeSourceInfo()->getType(), Call.getExprLoc(), RangeOfMembers);

  Expr::EvalResult Constant;
  const bool IsConstant = Count.EvaluateAsInt(Constant, Context);
  const uint64_t Bytes = IsConstant ? Constant.Val.getInt().getLimitedValue() : 0;
  const bool IsBlockFunction = countsBytes(effectOf(Call));
  if (const FieldDecl *Field = addressedField(Pointer);
      Field && !Field->getParent()->isUnion() && !isFlexibleTail(*Field, Context)) {
    const bool MayRunOn = IsBlockFunction && !IsConstant && !Field->getType()->isArrayType();
    if (MayRunOn || Bytes > sizeOf(Field->getType(), Context))
      forbid(ownerOf(*Field, Context), Call.getExprLoc(), RangeOfMembers);
  }

  const QualType Type = withoutPointerCasts(Pointer).getType();
  const uint64_t Whole = Type->isPointerType() && Type->getPointeeType()->isRecordType()
                             ? sizeOf(Type->getPointeeType(), Context)
                             : 0;
  if (IsBlockFunction && IsConstant && Whole > 0 &&
      (isPlainNumber(Count, Context) || Bytes < Whole))
    forbid(Type->getPointeeType(), Call.getExprLoc(),
           "a fixed number of its bytes is copied, set or compared here");
}

void OrderUseReader::readValueOf(const ValueDecl &Variable, const Expr &Value) {
  const FieldDecl *Field = Variable.getType()->isPointerType() ? addressedField(Value) : nullptr;
  if (!Field || Field->getType()->isArrayType() || Field->getParent()->isUnion())
    return;
  const auto *Next = dyn_cast_or_null<FieldDecl>(Field->getNextDeclInContext());
  const ASTContext &Context = Types.context();
  if (!Next || !Context.hasSameType(Next->getType(), Field->getType()) ||
      !Context.hasSameUnqualifiedType(Field->getType(), Variable.getType()->getPointeeType()))
    PointedMembers[&Variable] = Field;
}

void OrderUseReader::readStep(const Expr &Operand) {
  const auto *Reference = dyn_cast<DeclRefExpr>(Operand.IgnoreParenCasts());
  if (const FieldDecl *Field = Reference ? PointedMembers.lookup(Reference->getDecl()) : nullptr)
    forbid(ownerOf(*Field, Types.context()), Operand.getExprLoc(), StepsBetweenMembers);
}

/// Covers the struct that the operand is, or points to.
void OrderUseReader::forbidOperand(const Expr &Operand, StringRef Why) {
  const QualType Type = Operand.IgnoreParenCasts()->getType();
  forbid(Type->isPointerType() ? Type->getPointeeType() : Type, Operand.getExprLoc(), Why);
}

void OrderUseReader::readAssembly(const AsmStmt &Code) {
  for (const Expr *Operand : Code.inputs())
    forbidOperand(*Operand, "assembly is given it here");
  for (const Expr *Operand : Code.outputs())
    forbidOperand(*Operand, "assembly is given it here");
}

static bool asksOnlyForZero(const Stmt *Parent) {
  const auto *Binary = dyn_cast_or_null<BinaryOperator>(Parent);
  const auto *Unary = dyn_cast_or_null<UnaryOperator>(Parent);
  return isa_and_nonnull<IfStmt, WhileStmt, ConditionalOperator>(Parent) ||
         (Binary && (Binary->isEqualityOp() || Binary->isLogicalOp())) ||
         (Unary && Unary->getOpcode() == UO_LNot);
}

void OrderUseReader::readCall(const CallExpr &Call, const Stmt *Parent) {
  if (Call.isInstantiationDependent() || Call.containsErrors())
    return;
  if (effectOf(Call) == Effect::ComparesBytes && !asksOnlyForZero(Parent)) {
    constexpr StringRef Why = "'memcmp' ranks it by its bytes here";
    forbidOperand(*Call.getArg(0), Why);
    forbidMeasured(*Call.getArg(2), Why);
  }
  const ASTContext &Context = Types.context();
  for (unsigned Pointer = 0; Pointer < Call.getNumArgs(); ++Pointer) {
    const QualType Type = Call.getArg(Pointer)->getType();
    if (!Type->isVoidPointerType() &&
        !(Type->isPointerType() && Type->getPointeeType()->isCharType()))
      continue;
    for (unsigned Count = Pointer + 1; Count < Call.getNumArgs(); ++Count)
      if (Context.hasSameUnqualifiedType(Call.getArg(Count)->getType(), Context.getSizeType()))
        readByteCount(Call, *Call.getArg(Pointer), *Call.getArg(Count));
  }
}

void OrderUseReader::forbidMeasured(const Expr &Measure, StringRef Why) {
  if (const OffsetOfExpr *Offset = findOffsetOf(Measure))
    forbid(Offset->getTypeSourceInfo()->getType(), Offset->getExprLoc(), Why);
  else if (const UnaryExprOrTypeTraitExpr *Size = findSizeOf(Measure);
           Size && Size->getKind() == UETT_SizeOf)
    forbid(Size->getTypeOfArgument(), Size->getExprLoc(), Why);
}

/// An offset plus the member's size or more is a place in whatever comes next.
void OrderUseReader::readOffsetSum(const Expr &Measure, const Expr &Added, bool IsSubtracted) {
  const ASTContext &Context = Types.context();
  const OffsetOfExpr *Offset = findOffsetOf(Measure);
  Expr::EvalResult Constant;
  if (!Offset || isOffsetOfTail(*Offset, Context) || findOffsetOf(Added) ||
      !Added.EvaluateAsInt(Constant, Context))
    return;
  const OffsetOfNode &Last = Offset->getComponent(Offset->getNumComponents() - 1);
  const uint64_t Room = Last.getKind() == OffsetOfNode::Field && !IsSubtracted
                            ? sizeOf(Last.getField()->getType(), Context)
                            : 1;
  if (Constant.Val.getInt().getLimitedValue() >= Room)
    forbidMeasured(Measure, StepsBetweenMembers);
}

void OrderUseReader::readOperator(const BinaryOperator &Operator) {
  const ASTContext &Context = Types.context();
  if (Operator.isInstantiationDependent() || Operator.containsErrors())
    return;
  const Expr &Left = *Operator.getLHS();
  const Expr &Right = *Operator.getRHS();
  const BinaryOperatorKind Kind = Operator.getOpcode();
  if (Operator.isAdditiveOp() || Kind == BO_AddAssign || Kind == BO_SubAssign) {
    readStep(Left);
    readOffsetSum(Left, Right, Kind != BO_Add && Kind != BO_AddAssign);
  }
  if (Kind == BO_Add)
    readOffsetSum(Right, Left, /*IsSubtracted=*/false);

  if (const FieldDecl *Field = Operator.isRelationalOp() ? addressedField(Left) : nullptr;
      Field && addressedField(Right) && Field != addressedField(Right)) {
    forbid(ownerOf(*Field, Context), Operator.getExprLoc(),
           "its members' addresses are compared here");
  } else if (Operator.isComparisonOp() && Operator.isEvaluatable(Context)) {
    // `sizeof(a) / sizeof(a[0])` counts elements, whatever their size.
    const auto IsCount = [](const Expr &Side) {
      const auto *Division = dyn_cast<BinaryOperator>(Side.IgnoreParenCasts());
      return Division && Division->getOpcode() == BO_Div;
    };
    for (const Expr *Side : {&Left, &Right})
      if (!IsCount(*Side))
        forbidMeasured(*Side, "its size or a member's offset is held against a constant here");
  } else if (Kind == BO_Sub && !Left.getType()->isPointerType() &&
             (findOffsetOf(Left) || findSizeOf(Left))) {
    if (const OffsetOfExpr *Offset = findOffsetOf(Right);
        Offset && !isOffsetOfTail(*Offset, Context))
      forbidMeasured(Right, RangeOfMembers);
  }
}

} // namespace cgotidy
