#include "checks/csource/ScopedNames.h"

#include "clang/AST/DeclTemplate.h"

namespace cgotidy {

using namespace clang;

namespace {

class ScopeReader {
public:
  ScopeReader(TypeReader &Types, CUnit &Unit, Location Begin, unsigned End)
      : Types(Types), Unit(Unit), Begin(std::move(Begin)), End(End) {}

  void add(StringRef Name, QualType Type, ScopedName::Kind What = ScopedName::Kind::Struct) {
    Type = Type.getNonReferenceType();
    while (Type->isPointerType() || Type->isArrayType())
      Type = QualType(Type->getPointeeOrArrayElementType(), 0);
    const RecordDecl *Record = Type->getAsRecordDecl();
    if (!Record || Name.empty() || Type->isDependentType() || Record->isInvalidDecl())
      return;
    if (Types.places().isInProject(Record->getLocation()))
      return Unit.ScopedNames.push_back({What, Name.str(), Types.read(Type), Begin, End});
    if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Record))
      for (const TemplateArgument &Argument : Instance->getTemplateArgs().asArray())
        if (Argument.getKind() == TemplateArgument::Type)
          add(Name, Argument.getAsType(), ScopedName::Kind::Container);
  }

  void add(const ValueDecl &Variable) {
    if (Variable.getIdentifier())
      add(Variable.getName(), Variable.getType());
  }

  void addVariablesIn(const Stmt &Code) {
    if (const auto *Declarations = dyn_cast<DeclStmt>(&Code))
      for (const Decl *Declared : Declarations->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(Declared); Variable && !Variable->isImplicit())
          add(*Variable);
    if (const auto *Lambda = dyn_cast<LambdaExpr>(&Code))
      for (const ParmVarDecl *Parameter : Lambda->getCallOperator()->parameters())
        add(*Parameter);
    for (const Stmt *Part : Code.children())
      if (Part)
        addVariablesIn(*Part);
  }

  void addMembersOf(const CXXRecordDecl &Class) {
    for (const FieldDecl *Member : Class.fields())
      add(*Member);
    for (const CXXBaseSpecifier &Base : Class.bases())
      if (const CXXRecordDecl *Inner = Base.getType()->getAsCXXRecordDecl();
          Inner && Inner->hasDefinition())
        addMembersOf(*Inner->getDefinition());
  }

  void addSizesIn(StringRef Name, const Stmt &Code) {
    if (const auto *Measure = dyn_cast<UnaryExprOrTypeTraitExpr>(&Code))
      if (!Measure->getTypeOfArgument()->isPointerType())
        add(Name, Measure->getTypeOfArgument(), ScopedName::Kind::Size);
    if (const auto *Offset = dyn_cast<OffsetOfExpr>(&Code))
      add(Name, Offset->getTypeSourceInfo()->getType(), ScopedName::Kind::Size);
    for (const Stmt *Part : Code.children())
      if (Part)
        addSizesIn(Name, *Part);
  }

private:
  TypeReader &Types;
  CUnit &Unit;
  const Location Begin;
  const unsigned End;
};

} // namespace

void readNamesInScope(const FunctionDecl &Function, TypeReader &Types, CUnit &Unit) {
  const Stmt *Body = Function.doesThisDeclarationHaveABody() ? Function.getBody() : nullptr;
  if (!Body || Function.isTemplated())
    return;
  const SourceManager &Sources = Types.context().getSourceManager();
  const auto [File, First] = Sources.getDecomposedExpansionLoc(Body->getBeginLoc());
  const unsigned Last = Sources.getDecomposedExpansionLoc(Body->getEndLoc()).second;
  const StringRef Text = File.isValid() ? Sources.getBufferData(File).slice(First, Last) : "";
  if (!Text.contains('#') && !Text.contains("constexpr"))
    return;
  ScopeReader Scope(Types, Unit, Types.places().locate(Body->getBeginLoc()), Last);
  for (const ParmVarDecl *Parameter : Function.parameters())
    Scope.add(*Parameter);
  Scope.addVariablesIn(*Body);
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function); Method && Method->isInstance()) {
    Scope.add("this", Method->getThisType());
    Scope.addMembersOf(*Method->getParent());
  }
}

void readContainer(const ValueDecl &Variable, TypeReader &Types, CUnit &Unit) {
  if (const RecordDecl *Record = Variable.getType()->getAsRecordDecl();
      Record && !Types.places().isInProject(Record->getLocation()))
    ScopeReader(Types, Unit, {}, 0).add(Variable);
}

void readNamedSize(const ValueDecl &Constant, const Expr &Value, TypeReader &Types, CUnit &Unit) {
  if (Constant.getIdentifier() && !Value.isInstantiationDependent())
    ScopeReader(Types, Unit, {}, 0).addSizesIn(Constant.getName(), Value);
}

} // namespace cgotidy
