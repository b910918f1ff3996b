#include "checks/csource/TypeReader.h"

#include "checks/csource/ConstantReader.h"
#include "checks/csource/Gcc.h"

#include "clang/AST/Attr.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/TargetInfo.h"

namespace cgotidy {

using namespace clang;

static constexpr StringRef UnnamedRecord = "unnamed struct";

/// The typedef names that a type goes through, from the outermost inward.
static SmallVector<StringRef, 4> typedefNames(QualType Type) {
  SmallVector<StringRef, 4> Names;
  for (const auto *Alias = Type->getAs<TypedefType>(); Alias;
       Alias = Alias->desugar()->getAs<TypedefType>())
    Names.push_back(Alias->getDecl()->getName());
  return Names;
}

/// Whether the type comes from a typedef of an unknown name, which Clang takes for an int.
static bool isGuessed(QualType Type) {
  const auto *Alias = Type->getAs<TypedefType>();
  return Alias && (Alias->getDecl()->isInvalidDecl() || isGuessed(Alias->desugar()));
}

/// The name of a typedef is the only sign of what a `long` is on other targets.
static WidthRule widthRuleOf(QualType Type) {
  for (const StringRef Name : typedefNames(Type)) {
    if (Name.contains("64") || Name.contains("32") || Name.contains("max") ||
        Name.ends_with("Int8"))
      return WidthRule::Fixed;
    if (Name.contains("size") || Name.contains("ptr") || Name.ends_with("_PTR") ||
        Name == "GoInt" || Name == "GoUint")
      return WidthRule::Word;
  }
  const bool IsLong = Type->isSpecificBuiltinType(BuiltinType::Long) ||
                      Type->isSpecificBuiltinType(BuiltinType::ULong);
  return IsLong ? WidthRule::Long : WidthRule::Fixed;
}

static bool hasLayout(QualType Type) {
  if (Type->isDependentType() || Type->isUndeducedType() || Type->isPlaceholderType() ||
      Type->isIncompleteType() || Type->isFunctionType())
    return false;
  const RecordDecl *Record = Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  return Type->isConstantSizeType() && (!Record || !Record->isInvalidDecl());
}

static std::string cgoNameOfNumber(QualType Type) {
  if (const auto Names = typedefNames(Type); !Names.empty() && !Names.front().contains('$'))
    return Names.front().str();
  if (const auto *Enum = Type->getAs<EnumType>())
    return "enum_" + Enum->getDecl()->getName().str();
  std::string Name;
  const std::string Spelling = Type.getCanonicalType().getUnqualifiedType().getAsString();
  for (const StringRef Word : llvm::split(Spelling, ' '))
    Name += Word == "unsigned" || Word == "signed"
                ? Word.take_front()
                : Word.take_until([](char Next) { return Next == '('; });
  return Name;
}

void TypeReader::describeNumber(QualType Type, CType &Into) const {
  Into.CgoName = cgoNameOfNumber(Type);
  const auto IsGoFloat = [&](QualType Float) {
    return Float->isRealFloatingType() &&
           llvm::is_contained({32U, 64U}, Context.getTypeSize(Float));
  };
  if (const auto *Enum = Type->getAs<EnumType>()) {
    Into.Kind = CKind::Integer;
    if (Into.CgoName != "enum_")
      Unit.Enums[Into.CgoName] = enumName(*Enum->getDecl());
    Into.IsSigned =
        llvm::any_of(Enum->getDecl()->enumerators(), [](const EnumConstantDecl *Constant) {
          return Constant->getInitVal().extOrTrunc(64).isSignBitSet();
        });
  } else if (Type->isBooleanType()) {
    Into.Kind = CKind::Bool;
  } else if (Type->isIntegerType() && Into.Size <= 16) {
    Into.Kind = CKind::Integer;
    Into.IsSigned = Type->isSignedIntegerType();
    Into.Width = widthRuleOf(Type);
  } else if (IsGoFloat(Type)) {
    Into.Kind = CKind::Float;
  } else if (const auto *Complex = Type->getAs<ComplexType>();
             Complex && IsGoFloat(Complex->getElementType())) {
    Into.Kind = CKind::Complex;
  }
}

bool TypeReader::hasTypeIdFunction(StringRef Stem) const {
  const auto IsDeclared = [&](const std::string &Name) {
    return !Context.getTranslationUnitDecl()
                ->lookup(&Context.Idents.get(Name + "GetTypeID"))
                .empty();
  };
  const auto [Before, After] = Stem.split("Mutable");
  return Stem == "CFType" || IsDeclared(Stem.str()) || IsDeclared((Before + After).str());
}

void TypeReader::describePointer(QualType Type, CType &Into) {
  const QualType Pointee =
      Type->isPointerType() || Type->isReferenceType() ? Type->getPointeeType() : Context.VoidTy;
  Into.Kind = CKind::Pointer;
  Into.Element = read(Pointee);

  const llvm::Triple &Triple = Context.getTargetInfo().getTriple();
  const bool IsVoid = Into.Element->Kind == CKind::Void;
  for (const StringRef Name : typedefNames(Type)) {
    const bool IsEgl = IsVoid && (Name == "EGLDisplay" || Name == "EGLConfig");
    const bool IsJni = Name == "jobject" && (IsVoid || Into.Element->Name == "struct _jobject");
    if (IsEgl || IsJni ||
        (Triple.isOSDarwin() && Name.ends_with("Ref") && hasTypeIdFunction(Name.drop_back(3))))
      Into.Handle = HandleKind::Uintptr;
    else if (Triple.isOSWindows() && ((IsVoid && Name == "HANDLE") ||
                                      Into.Element->Name == ("struct " + Name + "__").str()))
      Into.Handle = HandleKind::NotInHeap;
  }
}

CType TypeReader::describe(QualType Type) {
  CType Read;
  Read.Kind = CKind::Untranslatable;
  if (hasLayout(Type)) {
    Read.Size = Context.getTypeSizeInChars(Type).getQuantity();
    Read.Align = Context.getTypeAlignInChars(Type).getQuantity();
  }
  if (Type->isDependentType())
    return Read;

  if (const auto Names = typedefNames(Type); llvm::is_contained(Names, "_GoString_")) {
    Read.Kind = CKind::GoString;
  } else if (llvm::is_contained(Names, "_GoBytes_")) {
    Read.Kind = CKind::GoBytes;
  } else if (Type->isVoidType()) {
    Read.Kind = CKind::Void;
  } else if (Type->hasPointerRepresentation()) {
    describePointer(Type, Read);
  } else if (const ArrayType *Array = Context.getAsArrayType(Type)) {
    const auto *Sized = dyn_cast<ConstantArrayType>(Array);
    Read.Kind = CKind::Array;
    Read.Element = read(Array->getElementType());
    Read.Length = Sized ? Sized->getSize().getZExtValue() : 0;
    Read.Align = Sized ? Read.Align : Read.Element->Align;
  } else if (const auto *Vector = Type->getAs<VectorType>()) {
    Read.Kind = CKind::Array;
    Read.Element = read(Vector->getElementType());
    Read.Length = Vector->getNumElements();
  } else if (const auto *Function = Type->getAs<FunctionType>()) {
    Read.Kind = CKind::Function;
    Read.Signature.push_back(read(Function->getReturnType()));
    const auto *Prototype = dyn_cast<FunctionProtoType>(Function);
    Read.IsVariadic = !Prototype || Prototype->isVariadic();
    if (Prototype)
      for (const QualType Parameter : Prototype->param_types())
        Read.Signature.push_back(read(Parameter));
  } else if (hasLayout(Type)) {
    describeNumber(Type, Read);
  }
  if (Read.Kind == CKind::Untranslatable)
    Read.Name = Type.getCanonicalType().getUnqualifiedType().getAsString();
  return Read;
}

const CType *TypeReader::read(QualType Type) {
  if (const auto *Atomic = Type->getAs<AtomicType>())
    return read(Atomic->getValueType());
  if (const CType *Known = Types.lookup(Type.getTypePtr()))
    return Known;

  const RecordDecl *Record = Type->isDependentType() ? nullptr : Type->getAsRecordDecl();
  const auto IsGoBuiltIn = [](StringRef Name) {
    return Name == "_GoString_" || Name == "_GoBytes_";
  };
  const CType *Result = nullptr;
  if (Record && llvm::none_of(typedefNames(Type), IsGoBuiltIn)) {
    Result = read(*Record);
  } else {
    CType *Made = Unit.Arena.add(describe(Type));
    if (Made->Kind == CKind::Pointer && Made->Element->isIncomplete())
      Unit.PointersToIncomplete.emplace_back(Made, Made->Element);
    Result = Made;
  }
  Types[Type.getTypePtr()] = Result;
  return Result;
}

static std::string recordId(const RecordDecl &Definition, Locator &Places) {
  const SourceLocation Brace = Definition.getBraceRange().getBegin();
  std::string Id = Places.locate(Brace).key();
  // One use of a macro may define several records.
  if (Brace.isMacroID())
    Id += "/" + Definition.getName().str() + "/" +
          std::to_string(Places.locateSpelling(Brace).Offset);
  return Places.locate(Brace).File.empty() ? Id + Definition.getName().str() : Id;
}

std::string TypeReader::idOf(const RecordDecl &Definition) { return recordId(Definition, Places); }

const CType *TypeReader::read(const RecordDecl &Record) {
  const RecordDecl *Definition = Record.getDefinition();
  const bool IsComplete = Definition && Definition->isCompleteDefinition() &&
                          !Definition->isInvalidDecl() && !Definition->isDependentType();
  const RecordDecl &Key = IsComplete ? *Definition : *cast<RecordDecl>(Record.getCanonicalDecl());
  if (const CType *Known = Records.lookup(&Key))
    return Known;

  CType &Type = *Unit.Arena.add(CType());
  Records[&Key] = &Type;
  if (Key.getIdentifier())
    Type.Name = ((Key.isUnion() ? "union " : "struct ") + Key.getName()).str();
  else
    Type.Name = Key.getTypedefNameForAnonDecl() ? Key.getTypedefNameForAnonDecl()->getName()
                                                : UnnamedRecord;
  if (!IsComplete) {
    Type.Kind = Key.isUnion() ? CKind::IncompleteUnion : CKind::IncompleteStruct;
    return &Type;
  }

  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Key);
  Type.Kind = Key.isUnion() ? CKind::Union : CKind::Struct;
  Type.Id = idOf(Key);
  Type.Size = Layout.getSize().getQuantity();
  Type.Align = Layout.getAlignment().getQuantity();
  Type.GccDiffersIn = whereGccDiffers(Key);
  Type.HasMicrosoftBitFields = Key.isMsStruct(Context);
  Unfinished.push_back(&Key);
  return &Type;
}

CMember TypeReader::describe(const FieldDecl &Field, const CType &Owner) {
  const QualType Type = Field.getType();
  const RecordDecl &Parent = *Field.getParent();
  CMember Member;
  Member.Name = Field.getName();
  Member.Type = read(Type);
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.AnonymousTagLocations = false;
  Member.Spelling = Type.getAsString(Policy);
  Member.BitOffset = Context.getFieldOffset(&Field);
  if (Field.isBitField())
    Member.BitWidth = Field.getBitWidth()->EvaluateKnownConstInt(Context).getZExtValue();
  Member.IsTypedef = Type->getAs<TypedefType>() != nullptr || Type->isVectorType();
  Member.IsQualified = Context.getBaseElementType(Type).hasQualifiers();

  const TypeInfoChars Info = Context.getTypeInfoInChars(Type);
  const bool IsPacked = Field.hasAttr<PackedAttr>() || Parent.hasAttr<PackedAttr>();
  Member.Size = Info.Width.getQuantity();
  Member.Align =
      std::max<uint64_t>(IsPacked ? 1 : Info.Align.getQuantity(), Field.getMaxAlignment() / 8);
  if (const auto *Pragma = Parent.getAttr<MaxFieldAlignmentAttr>())
    Member.Align = std::min<uint64_t>(Member.Align, Pragma->getAlignment() / 8);

  if (const RecordDecl *Inner = Type->getBaseElementTypeUnsafe()->getAsRecordDecl())
    if (CType *InnerType = Records.lookup(Inner); InnerType && InnerType->Name == UnnamedRecord)
      InnerType->Name = Owner.Name + "." + (Member.Name.empty() ? "(anonymous)" : Member.Name);
  return Member;
}

RecordDefinition TypeReader::define(const RecordDecl &Record, CType &Type) {
  const SourceRange Braces = Record.getBraceRange();
  RecordDefinition Definition;
  Definition.Type = &Type;
  Definition.Where = Places.locate(Record.getLocation());
  Definition.KeywordOffset = Places.locate(Record.getBeginLoc()).Offset;
  Definition.Body = {Places.locate(Braces.getBegin()).Offset + 1,
                     Places.locate(Braces.getEnd()).Offset};
  Definition.IsInSystemHeader = Places.sources().isInSystemHeader(Record.getLocation());
  Definition.IsTemplateInstance = isa<ClassTemplateSpecializationDecl>(Record);
  Definition.IsScoped =
      Record.getParentFunctionOrMethod() || Record.getEnclosingNamespaceContext()->isNamespace();
  Definition.IsPacked = Record.hasAttr<PackedAttr>() || Record.hasAttr<MaxFieldAlignmentAttr>();
  if (Record.getIdentifier())
    Definition.Names.push_back(Record.getName().str());
  if (Braces.getBegin().isMacroID() || Braces.getEnd().isMacroID())
    Definition.WrittenByMacro = Places.locate(Braces.getBegin());

  for (const FieldDecl *Field : Record.fields()) {
    Type.Members.push_back(describe(*Field, Type));
    const SourceLocation Name = Field->getIdentifier() ? Field->getLocation() : Field->getEndLoc();
    Definition.MemberOffsets.push_back(Places.locate(Name).Offset);
    Type.IsAfterError |= isGuessed(Context.getBaseElementType(Field->getType()));
    Definition.IsPacked |= Field->hasAttr<PackedAttr>();
    if (Name.isMacroID() && !Definition.WrittenByMacro)
      Definition.WrittenByMacro = Places.locate(Places.sources().getExpansionLoc(Name));
  }
  const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
  if (!Class || !Places.isInProject(Record.getLocation()))
    return Definition;
  for (const CXXBaseSpecifier &Base : Class->bases())
    Type.Interface.push_back(read(Base.getType()));
  for (const CXXMethodDecl *Method : Class->methods())
    if (Method->isVirtual())
      Type.Interface.push_back(read(Method->getType()));
  return Definition;
}

std::vector<Decl *> declarationsParsed(ASTContext &Context) {
  std::vector<Decl *> Parsed;
  llvm::copy_if(Context.getTranslationUnitDecl()->noload_decls(), std::back_inserter(Parsed),
                [](const Decl *Declaration) { return !Declaration->isFromASTFile(); });
  return Parsed;
}

/// A typedef may come before the definition, and so before the record has an id.
static std::string typedefKey(const RecordDecl &Record, Locator &Places) {
  return Record.getIdentifier() ? Record.getQualifiedNameAsString() : recordId(Record, Places);
}

void addTypedefs(ArrayRef<Decl *> TopLevel, Locator &Places, TypedefsByRecord &Into) {
  for (const Decl *Declaration : TopLevel) {
    const auto *Alias = dyn_cast<TypedefNameDecl>(Declaration);
    const RecordDecl *Record = Alias ? Alias->getUnderlyingType()->getAsRecordDecl() : nullptr;
    if (Record && !Places.locate(Alias->getLocation()).File.empty())
      Into[typedefKey(*Record, Places)].push_back(Alias->getName().str());
  }
}

void TypeReader::addNames(const TypedefsByRecord &Typedefs) {
  for (const auto &[Record, Type] : Records)
    if (Type->isRecord() && !Record->getParentFunctionOrMethod())
      llvm::append_range(Unit.Records[Type->Id].Names,
                         Typedefs.lookup(typedefKey(*Record, Places)));
}

void TypeReader::finish() {
  // In order of discovery, so that a parent names its unnamed members first.
  for (size_t Next = 0; Next < Unfinished.size(); ++Next) {
    const RecordDecl &Record = *Unfinished[Next];
    CType &Type = *Records.lookup(&Record);
    Unit.Records[Type.Id] = define(Record, Type);
  }
  Unfinished.clear();
}

bool TypeReader::holdsOwnRecord(QualType Type) {
  const RecordDecl *Record = Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  if (!Record || !Record->getDefinition())
    return false;
  // A template from the standard library, such as std::array, may hold one.
  return Places.isInProject(Record->getDefinition()->getLocation()) ||
         llvm::any_of(Record->fields(),
                      [&](const FieldDecl *Field) { return holdsOwnRecord(Field->getType()); });
}

} // namespace cgotidy
