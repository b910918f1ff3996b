// Layouts as a table, with one row for each offset at which anything starts.

#include "plugin/cli/LayoutView.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/WithColor.h"

namespace cgotidy {
namespace {

using Colors = llvm::raw_ostream::Colors;

struct Entry {
  std::string Text;
  Colors Colour = Colors::RESET;
};

struct Row {
  std::string Offset;
  std::vector<Entry> Entries;
};

Entry entryOf(const LayoutCell &Cell) {
  if (Cell.IsHole)
    return {"  " + labelOf(Cell), Colors::YELLOW};
  const std::string Text = labelOf(Cell);
  if (Cell.Disagrees)
    return {"! " + Text, Colors::RED};
  return Cell.PointerBytes > 0 ? Entry{"* " + Text, Colors::CYAN} : Entry{"  " + Text};
}

std::vector<Row> rowsOf(const LayoutView &View) {
  const std::vector<const LayoutColumn *> Columns = View.columns();
  // Bit-fields and zero-size fields share an offset, and get a row each.
  std::map<std::pair<uint64_t, unsigned>, std::vector<Entry>> ByOffset;
  Row Titles{"offset", {}};
  Row Summaries;
  for (const auto &[Index, Column] : llvm::enumerate(Columns)) {
    std::map<uint64_t, unsigned> Used;
    for (const LayoutCell &Cell : Column->Cells)
      ByOffset.try_emplace({Cell.Offset, Used[Cell.Offset]++}, Columns.size())
          .first->second[Index] = entryOf(Cell);
    Titles.Entries.push_back({"  " + Column->Title});
    Summaries.Entries.push_back(Column->SizeDisagrees
                                    ? Entry{"! " + summaryOf(*Column), Colors::RED}
                                    : Entry{"  " + summaryOf(*Column)});
  }
  std::vector<Row> Rows = {Titles};
  for (auto &[Place, Entries] : ByOffset)
    Rows.push_back({Place.second == 0 ? std::to_string(Place.first) : "", std::move(Entries)});
  Rows.push_back(Summaries);
  return Rows;
}

unsigned widthOf(StringRef Text) { return std::max(0, llvm::sys::unicode::columnWidthUTF8(Text)); }

void printTable(const std::vector<Row> &Rows, llvm::raw_ostream &Out) {
  std::vector<unsigned> Widths(Rows.front().Entries.size());
  for (const Row &Line : Rows)
    for (const auto &[Width, Next] : llvm::zip(Widths, Line.Entries))
      Width = std::max(Width, widthOf(Next.Text));
  for (const Row &Line : Rows) {
    Out << llvm::right_justify(Line.Offset, 8);
    unsigned Gap = 0;
    for (const auto &[Width, Next] : llvm::zip(Widths, Line.Entries)) {
      Out.indent(Gap) << (Next.Text.empty() ? " |" : " | ");
      llvm::WithColor(Out, Next.Colour) << Next.Text;
      Gap = Width - widthOf(Next.Text) + (Next.Text.empty() ? 1 : 0);
    }
    Out << "\n";
  }
}

} // namespace

void printLayoutsAsText(ArrayRef<LayoutView> Views, llvm::raw_ostream &Out) {
  for (const LayoutView &View : Views) {
    llvm::WithColor(Out, Colors::SAVEDCOLOR, /*Bold=*/true) << View.Name;
    Out << View.Heading << "\n";
    printTable(rowsOf(View), Out);
    for (const std::string &Remark : View.Remarks)
      Out << "  " << Remark << "\n";
    Out << "\n";
  }
  if (!Views.empty())
    Out << "* holds a pointer that the collector scans   ! disagrees with the other side\n";
}

} // namespace cgotidy
