#include "checks/Wording.h"

#include "llvm/ADT/StringExtras.h"

namespace cgotidy {

std::string bytes(uint64_t Count) {
  return std::to_string(Count) + (Count == 1 ? " byte" : " bytes");
}

static std::string nameOf(const CMember &Member) {
  if (!Member.Name.empty())
    return Member.Name;
  return Member.BitWidth                     ? "(unnamed bit-field)"
         : Member.Type->Kind == CKind::Union ? "(anonymous union)"
                                             : "(anonymous struct)";
}

std::string quoted(const CMember &Member) {
  return Member.Name.empty() ? "the " + llvm::StringRef(nameOf(Member)).trim("()").str()
                             : "'" + Member.Name + "'";
}

std::string namesInOrder(const CType &Struct, const Order &Members) {
  constexpr size_t MaxListed = 40;
  const auto Name = [&](unsigned Member) { return nameOf(Struct.Members[Member]); };
  return llvm::join(llvm::map_range(llvm::ArrayRef(Members).take_front(MaxListed), Name), ", ") +
         (Members.size() > MaxListed ? ", ..." : "");
}

void addTarget(Finding &Found, const Target &On) {
  if (!llvm::is_contained(Found.Targets, &On))
    Found.Targets.push_back(&On);
}

Finding findingOn(const SharedStruct &Struct, const Location &Elsewhere) {
  Finding Found;
  Found.Where = Struct.Owned.Kind == Owner::Frozen ? Elsewhere : Struct.Definition->Where;
  Found.RecordId = Struct.id();
  Found.CType = Struct.name();
  if (Struct.Owned.Kind == Owner::Frozen)
    Found.Notes.push_back({Struct.Definition->Where, "'" + Struct.name() + "' is defined here"});
  return Found;
}

static void addMirrorNotes(const Mirror &Seen, Finding &Found) {
  if (!(Found.Where == Seen.Declaration->Where))
    Found.Notes.push_back({Seen.Declaration->Where, "'" + Seen.name() + "' mirrors it in Go"});
  Found.Notes.push_back(Seen.Tie);
}

Finding findingOnPair(const SharedStruct &Struct, const Mirror &Seen) {
  Finding Found = findingOn(Struct, Seen.Declaration->Where);
  Found.GoType = Seen.name();
  Found.Mirror = Seen.Declaration->Where;
  addMirrorNotes(Seen, Found);
  return Found;
}

Finding findingOnAdvice(const SharedStruct &Struct, const Advice &Best) {
  Finding Found = findingOn(Struct, Struct.SharedAt);
  Found.Notes.push_back({Found.Where, "the best order is " +
                                          namesInOrder(*Best.Targets.front().Of->C, Best.Members)});
  llvm::append_range(Found.Notes, Best.Pins);
  const std::vector<MirrorSightings> Mirrors = mirrorsOf(Struct);
  for (const MirrorSightings &Sightings : Mirrors)
    addMirrorNotes(Sightings.first(), Found);
  if (Mirrors.empty())
    Found.Notes.push_back({Struct.SharedAt, "it is shared with Go here"});
  else
    Found.GoType = Mirrors.front().first().name();
  return Found;
}

} // namespace cgotidy
