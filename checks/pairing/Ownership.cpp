#include "checks/pairing/Ownership.h"

#include "checks/pairing/KnownFunctions.h"
#include "checks/source/Tokens.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace cgotidy {

/// Licences and generators' notices come first in a file, and fit in this.
static constexpr unsigned HeadBytes = 4096;

/// The comments before any code, an include guard aside.
static std::vector<Token> headComments(llvm::StringRef Text) {
  std::vector<Token> Comments;
  for (const Token &Next : tokenize(Text, {0, HeadBytes})) {
    if (Next.Kind == TokenKind::Comment)
      Comments.push_back(Next);
    else if (Next.Kind != TokenKind::Directive)
      break;
  }
  return Comments;
}

/// Each copyright line's offset and holder, in lower-case letters only.
static std::vector<std::pair<unsigned, std::string>> copyrightHolders(llvm::StringRef Text) {
  static const llvm::Regex Notice("(copyright(text)?:?|\xC2\xA9|\\(c\\) "
                                  "*[0-9]{4})(\\(c\\)|\xC2\xA9|present|by |[^a-z\n])*([a-z][^\n]*)",
                                  llvm::Regex::IgnoreCase);
  std::vector<std::pair<unsigned, std::string>> Holders;
  for (const Token &Comment : headComments(Text)) {
    for (const llvm::StringRef Line : llvm::split(Comment.Text, '\n')) {
      llvm::SmallVector<llvm::StringRef, 5> Parts;
      if (!Notice.match(Line, &Parts))
        continue;
      const std::string Rest = Parts.back().lower();
      std::string Holder =
          llvm::StringRef(Rest).split("all rights").first.split(". ").first.split('<').first.str();
      llvm::erase_if(Holder, [](char Letter) { return !llvm::isAlpha(Letter); });
      // Licence texts speak of "the above copyright notice" and "copyright holders".
      if (!llvm::StringRef(Holder).starts_with("notice") &&
          !llvm::StringRef(Holder).starts_with("holder") &&
          !llvm::StringRef(Holder).starts_with("owner"))
        Holders.emplace_back(Parts[0].data() - Text.data(), std::move(Holder));
    }
  }
  return Holders;
}

static std::optional<unsigned> generatedNotice(llvm::StringRef Text) {
  static const llvm::Regex Notice("do not (edit|modify)|@generated|(auto-?|automatically |code "
                                  ")generated|generated (automatically|by) ",
                                  llvm::Regex::IgnoreCase);
  for (const Token &Comment : headComments(Text))
    if (Notice.match(Comment.Text))
      return Comment.Begin;
  return std::nullopt;
}

/// Looks on the struct's first line and in the comment lines right above it.
static std::optional<unsigned> frozenMarker(llvm::StringRef Text, unsigned Keyword) {
  static const llvm::Regex CommentLine("^[ \t]*(//[ \t]*)?(//|/\\*|\\*)");
  for (unsigned Line = startOfLine(Text, Keyword);; Line = startOfLine(Text, Line - 1)) {
    const llvm::StringRef Content = Text.slice(Line, endOfLine(Text, Line));
    const bool IsOwnLine = Keyword < Line + Content.size();
    if (!IsOwnLine && (!CommentLine.match(Content) || Content.rtrim().ends_with(";")))
      return std::nullopt;
    if (const size_t Found = Content.find("cgo-tidy:frozen"); Found != llvm::StringRef::npos)
      return Line + Found;
    if (Line == 0)
      return std::nullopt;
  }
}

void OwnershipJudge::gatherSigns(const Snapshot &In, const Reaches &Reached) {
  llvm::StringSet<> Defined;
  llvm::StringSet<> DefinedInOtherBuilds;
  for (const CompiledUnit &Unit : In.C.Units)
    for (const auto &Name : Unit.Facts->Defined)
      (Unit.Role == UnitRole::Guessed ? DefinedInOtherBuilds : Defined).insert(Name.first());
  for (const GoPackage &Package : In.Listed.Packages) {
    for (const CgoFile &File : Package.CgoFiles)
      for (const ExportedFunction &Function : File.Exports)
        Defined.insert(Function.Name);
    for (const std::string &Path : Package.GoFiles)
      for (const auto &[Offset, Holder] : copyrightHolders(Files.text(Path)))
        GoBanners.insert(Holder);
  }

  RecordWalk Walk;
  const auto Mark = [&](const CType &Type, const Note &Why) {
    Walk.visit(Type, [&](const CType &Record) { UnseenCode.try_emplace(Record.Id, Why); });
  };
  for (const CompiledUnit &Unit : In.C.Units)
    for (const Symbol &Used :
         Unit.isUsable() ? llvm::ArrayRef(Unit.Facts->Undefined) : llvm::ArrayRef<Symbol>())
      if (!Defined.contains(Used.Name) &&
          !(Unit.Role == UnitRole::Guessed && DefinedInOtherBuilds.contains(Used.Name)))
        Mark(*Used.Type,
             {Used.Where,
              "'" + Used.Name +
                  "' uses it and is defined in no source in sight, so it may be compiled already"});

  llvm::StringMap<std::vector<const CType *>> Mirrored;
  for (const SharedStruct &Struct : Structs.all())
    for (const MirrorSightings &Sightings : mirrorsOf(Struct))
      Mirrored[Sightings.declarationId()].push_back(Sightings.All.front().Of->C);
  for (const Reach &Way : Reached.All) {
    const FlowEnd &Carrier = Way.To->isCarrier() ? *Way.To : *Way.From;
    const FlowEnd &Typed = Way.To->isCarrier() ? *Way.From : *Way.To;
    const bool IsInSight =
        Carrier.Scope == CarrierScope::CFunction && Defined.contains(Carrier.Symbol);
    if (!Carrier.isCarrier() || Typed.isCarrier() || Typed.IsBoxed || IsInSight ||
        treatmentOf(Carrier) != Treatment::Unknown)
      continue;
    const Referent Passed(Typed);
    for (const CType *Type : Passed.C ? std::vector{Passed.C} : Mirrored.lookup(Passed.id()))
      Mark(*Type, {Way.Where, "its address passes through '" + Carrier.Symbol +
                                  "', which is defined in no source in sight"});
  }
  for (const GoUse &Use : In.Go.Uses)
    if (Use.Kind == GoUseKind::WithoutCgo)
      for (const CType *Type : Mirrored.lookup(Use.Type->DeclarationId))
        UsedWithoutCgo.try_emplace(
            Type->Id,
            Note{Use.Where,
                 "a file for builds without cgo uses its mirror, perhaps with a prebuilt library"});
}

std::optional<Note> OwnershipJudge::foreignBanner(const std::string &File) {
  const auto [Entry, IsNew] = Banners.try_emplace(File);
  if (!IsNew || isGoFile(File))
    return Entry->second;
  const auto Holders = copyrightHolders(Files.text(File));
  if (!Holders.empty() &&
      llvm::none_of(Holders, [&](const auto &Holder) { return GoBanners.contains(Holder.second); }))
    Entry->second = Note{{File, Holders.front().first},
                         "its header has a copyright notice that the Go files do not share, as "
                         "copied-in sources do"};
  return Entry->second;
}

std::optional<Note> OwnershipJudge::reasonToFreeze(const RecordDefinition &Record, Claim Claimed) {
  const std::string &File = Record.Where.File;
  if (Record.IsInSystemHeader)
    return Note{Record.Where, "it is in a system header"};
  if (!Home.contains(File))
    return Note{Record.Where, "it is in a header outside the project"};
  if (!Home.mayEdit(File))
    return Note{Record.Where, "it is in vendored code"};
  if (Claimed == Claim::Frozen)
    return Note{Record.Where, "cgo.Frozen matches it"};
  if (const std::optional<unsigned> Offset = frozenMarker(Files.text(File), Record.KeywordOffset))
    return Note{{File, *Offset}, "it is marked as frozen"};
  const auto [Entry, IsNew] = GeneratedNotices.try_emplace(File);
  if (const std::optional<unsigned> Offset =
          IsNew ? generatedNotice(Files.text(File)) : std::nullopt)
    Entry->second = Note{{File, *Offset}, "it is in a generated file"};
  return Entry->second;
}

Ownership OwnershipJudge::judge(const RecordDefinition &Record) {
  const Claim Claimed = Home.contains(Record.Where.File) ? ClaimOn(Record) : Claim::None;
  if (const std::optional<Note> Why = reasonToFreeze(Record, Claimed))
    return {Owner::Frozen, {*Why}};
  if (Claimed == Claim::Owned)
    return {};

  Ownership Verdict;
  if (const auto Sign = UnseenCode.find(Record.Type->Id); Sign != UnseenCode.end())
    Verdict.Reasons.push_back(Sign->second);
  if (const std::optional<Note> Sign = foreignBanner(Record.Where.File))
    Verdict.Reasons.push_back(*Sign);
  if (Verdict.Reasons.size() == 2) {
    FrozeOnSigns = true;
    return {Owner::Frozen, Verdict.Reasons};
  }
  if (const auto Sign = UsedWithoutCgo.find(Record.Type->Id); Sign != UsedWithoutCgo.end())
    Verdict.Reasons.push_back(Sign->second);
  Verdict.Kind = Verdict.Reasons.empty() ? Owner::User : Owner::Doubtful;
  return Verdict;
}

void OwnershipJudge::settle(llvm::ArrayRef<std::unique_ptr<Snapshot>> Snapshots) {
  Verdicts.clear();
  std::map<llvm::StringRef, const RecordDefinition *> Records;
  for (const auto &Read : Snapshots)
    for (const CompiledUnit &Unit : Read->C.Units)
      for (const auto &Entry : Unit.Facts->Records)
        if (Unit.isUsable() && !Entry.second.Where.File.empty())
          Records.try_emplace(Entry.first(), &Entry.second);
  for (const auto &[Id, Record] : Records)
    Verdicts[Id] = judge(*Record);

  for (const Owner Level : {Owner::Frozen, Owner::Doubtful}) {
    RecordWalk Walk;
    for (const auto &[Id, Record] : Records) {
      const RecordDefinition &Outer = *Record;
      const Ownership Inherited = Verdicts.lookup(Id);
      if (Inherited.Kind != Level)
        continue;
      Walk.visit(*Outer.Type, [&](const CType &Inner) {
        Ownership &Own = Verdicts[Inner.Id];
        const RecordDefinition *Definition = Structs.definitionOf(Inner.Id);
        if (Own.Kind >= Level ||
            (Level == Owner::Doubtful && Definition && ClaimOn(*Definition) == Claim::Owned))
          return;
        Own = Inherited;
        Own.Reasons.insert(
            Own.Reasons.begin(),
            {Outer.Where,
             "'" + Outer.Type->Name + "' holds or points to it, and is not the user's to reorder"});
      });
    }
  }
}

} // namespace cgotidy
