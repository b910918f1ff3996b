#include "plugin/cli/LayoutView.h"

#include "checks/Wording.h"
#include "checks/layout/CgoFaults.h"
#include "plugin/cli/Printing.h"

namespace cgotidy {

static void addHoles(LayoutColumn &Column) {
  std::vector<LayoutCell> Cells;
  uint64_t End = 0;
  const auto FillTo = [&](uint64_t Offset) {
    if (End >= Offset)
      return;
    LayoutCell &Hole = Cells.emplace_back();
    Hole.Offset = End;
    Hole.Size = Offset - End;
    Hole.IsHole = true;
  };
  for (LayoutCell &Cell : Column.Cells) {
    FillTo(Cell.Offset);
    End = std::max(End, Cell.Offset + Cell.Size);
    Cells.push_back(std::move(Cell));
  }
  FillTo(Column.Size);
  Column.Cells = std::move(Cells);
}

static LayoutColumn columnOfC(const Instance &Of) {
  LayoutColumn Column{"C", Of.C->Size, Of.C->Align, 0, {}};
  for (const CMember &Member : Of.C->Members) {
    const GoType &Go = Of.In->cgo(*Member.Type);
    const std::string Type =
        Member.Spelling + (Member.BitWidth ? " : " + std::to_string(*Member.BitWidth) : "");
    Column.Cells.push_back({Member.Name, Type, Member.offset(), Member.end() - Member.offset(),
                            &Member, Member.BitWidth ? "" : Go.Name, false, Go.PointerBytes > 0});
    if (Go.PointerBytes > 0)
      Column.PointerBytes = Member.offset() + Go.PointerBytes;
  }
  addHoles(Column);
  return Column;
}

static LayoutColumn columnOfGo(std::string Title, const GoType &Struct) {
  LayoutColumn Column{std::move(Title), Struct.Size, Struct.Align, Struct.PointerBytes, {}};
  for (const GoField &Field : Struct.Fields)
    Column.Cells.push_back({Field.Name, Field.Type->Name, Field.Offset, Field.Type->Size, nullptr,
                            "", false, Field.Type->PointerBytes > 0});
  return Column;
}

static LayoutColumn columnOfCgo(const Instance &Of) {
  LayoutColumn Column = columnOfGo("cgo", Of.cgo());
  const std::vector<const GoField *> Fields = fieldsByMember(*Of.Declared, Of.cgo());
  for (const CgoFault &Fault : faultsOf(*Of.Declared, Of.cgo())) {
    if (Fault.What == CgoFault::Kind::WrongSize)
      Column.SizeDisagrees = true;
    else if (Fields[Fault.Member])
      Column.Cells[Fields[Fault.Member] - Of.cgo().Fields.data()].Disagrees = true;
  }
  addHoles(Column);
  return Column;
}

static LayoutColumn columnOfMirror(const Instance &Of, const Mirror &Seen, LayoutColumn &C) {
  LayoutColumn Column = columnOfGo(Seen.name(), *Seen.Type);
  Column.Mirrored = &Seen;
  for (const Difference &Found : harmfulDifferences(Of, Seen)) {
    Column.SizeDisagrees |= Found.What == Cause::Size;
    if (Found.Go)
      Column.Cells[Found.Go->Top].Disagrees = true;
    for (LayoutCell &Cell : C.Cells)
      Cell.Disagrees |= Found.What == Cause::Missing && Cell.Member == &Of.C->Members[Found.C->Top];
  }
  for (const Link &Partners :
       Seen.Match.firstMisordered() ? llvm::ArrayRef(Seen.Match.Links) : llvm::ArrayRef<Link>())
    if (const Slot &InGo = Seen.Match.Go[Partners.Go.front()];
        InGo.Offset != Seen.Match.C[Partners.C.front()].Offset)
      Column.Cells[InGo.Top].Disagrees = true;
  addHoles(Column);
  return Column;
}

static void addAdvice(const Advice &Best, const Instance &Of, LayoutView &View) {
  const auto On =
      llvm::find_if(Best.Targets, [&](const Advice::OnTarget &Next) { return Next.Of == &Of; });
  if (On == Best.Targets.end())
    return;
  if (!Best.changesOrder()) {
    View.Remarks.emplace_back("The order is already the best.");
    return;
  }
  for (const unsigned Member : Best.Members)
    View.BestOrder.push_back(Of.C->Members[Member].Name);
  View.BestCost = On->After;
  View.Remarks.push_back("Best order: " + namesInOrder(*Of.C, Best.Members) + " (" +
                         bytes(On->After.Size) + ", " + std::to_string(On->After.PointerBytes) +
                         " pointer bytes).");
}

static LayoutView viewOf(const SharedStruct &Struct, const Instance &Of, const Analysis &Result) {
  const auto Say = [&](const std::string &Head, const Note &Why) {
    return Head + Why.Message + " (" + displayPlace(Why.Where, *Result.Files) + ").";
  };
  LayoutView View;
  View.Struct = &Struct;
  View.On = &Of.target();
  View.Place = displayPlace(Struct.Definition->Where, *Result.Files);
  View.C = columnOfC(Of);
  if (Of.cgo().isKnown())
    View.Cgo = columnOfCgo(Of);
  else
    View.Remarks.emplace_back("cgo cannot translate it.");
  for (const Mirror &Seen : Of.Mirrors) {
    View.Mirrors.push_back(columnOfMirror(Of, Seen, View.C));
    View.Remarks.push_back(
        Say(Seen.name() + " is paired by " + evidenceName(Seen.Basis).str() + ": ", Seen.Tie));
  }
  for (const Note &Why : Struct.Owned.Reasons)
    View.Remarks.push_back(
        Say(Struct.Owned.Kind == Owner::Frozen ? "Frozen: " : "Doubtful: ", Why));
  addAdvice(Result.BestOrders.lookup(Struct.id()), Of, View);
  return View;
}

std::vector<LayoutView> layoutViews(const Analysis &Result, llvm::StringRef TypeName) {
  std::vector<const SharedStruct *> Chosen;
  for (const SharedStruct &Struct : Result.Paired->Structs.all()) {
    const auto IsNamed = [&](const MirrorSightings &Sightings) {
      return Sightings.first().name() == TypeName;
    };
    const bool IsWanted = TypeName.empty() || Struct.name() == TypeName ||
                          cgoSpelling(*Struct.Definition->Type) == TypeName ||
                          llvm::is_contained(Struct.Definition->Names, TypeName) ||
                          llvm::any_of(mirrorsOf(Struct), IsNamed);
    if (Struct.IsRequested && IsWanted)
      Chosen.push_back(&Struct);
  }
  llvm::sort(Chosen, [](const SharedStruct *A, const SharedStruct *B) {
    return std::tie(A->Definition->Where, A->id()) < std::tie(B->Definition->Where, B->id());
  });

  std::vector<LayoutView> Views;
  for (const SharedStruct *Struct : Chosen)
    for (const Instance &Of : Struct->Instances)
      Views.push_back(viewOf(*Struct, Of, Result));
  return Views;
}

std::vector<const LayoutColumn *> LayoutView::columns() const {
  std::vector<const LayoutColumn *> All = {&C};
  if (Cgo)
    All.push_back(&*Cgo);
  llvm::append_range(All, llvm::make_pointer_range(Mirrors));
  return All;
}

std::string summaryOf(const LayoutColumn &Column) {
  return bytes(Column.Size) + ", align " + std::to_string(Column.Align) + ", " +
         std::to_string(Column.PointerBytes) + " pointer bytes";
}

std::string typeLabelOf(const LayoutCell &Cell) {
  if (Cell.IsHole)
    return "(hole, " + bytes(Cell.Size) + ")";
  return Cell.GoEquivalent.empty() ? Cell.Type : Cell.Type + " = " + Cell.GoEquivalent;
}

} // namespace cgotidy
